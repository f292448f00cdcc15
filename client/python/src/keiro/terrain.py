"""A map's cells, as they are sent and as they are read back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from . import v1


@dataclass(frozen=True)
class Terrain:
    """One byte a cell, row after row and floor after floor."""

    width: int
    height: int
    cells: bytes
    depth: int = 1

    @staticmethod
    def from_rows(*floors: Sequence[str]) -> Terrain:
        """From each floor's rows, of one character a cell."""
        if any(isinstance(rows, str) for rows in floors):
            raise TypeError("a floor is a list of rows, not one string; try str.splitlines")
        height = len(floors[0]) if floors else 0
        width = len(floors[0][0]) if height else 0
        for z, rows in enumerate(floors):
            if len(rows) != height:
                raise ValueError(f"floor {z} has {len(rows)} rows, but floor 0 has {height}")
            for y, row in enumerate(rows):
                name = f"row {y} of floor {z}" if z else f"row {y}"
                if len(row) != width:
                    raise ValueError(f"{name} has {len(row)} cells, but the first row has {width}")
                if not row.isascii():
                    raise ValueError(f"{name} is not ASCII; give such terrain as bytes")
        return Terrain(width, height, "".join(map("".join, floors)).encode(), len(floors))


@dataclass(frozen=True)
class MapCells:
    """Every cell of a map at one version, in the order of `Terrain.cells`."""

    map: v1.Map
    cells: bytes
    covered: bytes
    """One byte a cell: 1 where an obstacle stands or an edit blocked it, and otherwise 0."""

    @staticmethod
    def from_pages(pages: Sequence[v1.ReadCellsResponse]) -> MapCells:
        bits = [bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256)]
        covered = (b"".join([bits[byte] for byte in page.covered])[:len(page.cells)]
                   for page in pages)
        return MapCells(pages[0].map, b"".join(page.cells for page in pages), b"".join(covered))

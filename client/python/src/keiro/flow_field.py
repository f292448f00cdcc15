"""For every cell, the first move of a shortest path to the cheapest goal."""

from array import array
from collections.abc import Sequence
from itertools import chain

from . import v1
from .places import Cell, with_floor

_NO_WAY = 255


class FlowField:
    """One version's field, which a crowd of any size steers by with no further call."""

    def __init__(self, pages: Sequence[v1.FindFlowFieldResponse]) -> None:
        self.version = pages[0].version
        area = pages[0].area
        self._origin = area.origin.x, area.origin.y, area.origin.z
        self._sides = area.width or 1, area.height or 1, area.depth or 1
        self._steps = b"".join(page.steps for page in pages)
        self._costs = array("f", chain.from_iterable(page.costs for page in pages))
        leaps = ((getattr(leap, "from"), leap) for page in pages for leap in page.leaps)
        self._leaps: dict[Cell, v1.Leap] = {(at.x, at.y, at.z): leap for at, leap in leaps}

    def next(self, cell: Cell) -> Cell | None:
        """Where a unit on `cell` goes: `cell` itself at a goal, and None if it can reach none."""
        place = self._find(cell)
        if place is None:
            return None
        x, y, z = with_floor(cell)
        if leap := self._leaps.get((x, y, z)):
            x, y, z = leap.to.x, leap.to.y, leap.to.z
        else:
            step = self._steps[place]
            x, y, z = x + step % 3 - 1, y + step // 3 % 3 - 1, z + step // 9 - 1
        return (x, y, z) if z or len(cell) == 3 else (x, y)

    def link(self, cell: Cell) -> str:
        """The id of the link that this move takes. Empty if it takes none."""
        leap = self._leaps.get(with_floor(cell))
        return leap.link if leap else ""

    def cost(self, cell: Cell) -> float | None:
        """What the rest of the way costs. None if there is none, or costs were not asked for."""
        place = self._find(cell)
        return self._costs[place] if place is not None and self._costs else None

    def _find(self, cell: Cell) -> int | None:
        x, y, z = (at - origin for at, origin in zip(with_floor(cell), self._origin))
        width, height, depth = self._sides
        if not (self._steps and 0 <= x < width and 0 <= y < height and 0 <= z < depth):
            return None
        place = (z * height + y) * width + x
        return None if self._steps[place] == _NO_WAY else place

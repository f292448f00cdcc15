"""Places on a map and in a game's world, as plain tuples, and their forms on the wire."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

from . import v1

Cell = tuple[int, ...]
"""(x, y) or (x, y, z). Replies have a `z` exactly when the map has several floors."""

Point = tuple[float, ...]
"""(x, y) or (x, y, floor) in the game's own world, by the map's frame."""

Area = Cell | v1.Rectangle
"""One cell, or a `rectangle`."""

_Number = TypeVar("_Number", int, float)


def rectangle(x: int, y: int, width: int, height: int, z: int = 0, depth: int = 1) -> v1.Rectangle:
    """The cells whose top left one is at `x`, `y`, on `depth` floors from `z` upward."""
    return v1.Rectangle(origin=v1.Cell(x=x, y=y, z=z), width=width, height=height, depth=depth)


def goals(*places: Area) -> v1.Goals:
    """Where a path may end. The cheapest wins, and the path's `goal` is its index in `places`."""
    cells = [to_cell(at) for at in places if not isinstance(at, v1.Rectangle)]
    # The server counts cells before rectangles, so a mixture goes as rectangles.
    if len(cells) < len(places):
        return v1.Goals(areas=[to_rectangle(at) for at in places])
    return v1.Goals(cells=cells)


def make_frame(origin: Point, column: Point, row: Point) -> v1.Frame:
    """The frame whose top left cell begins at `origin`, with sides `column` and `row`."""
    first, across, down = (v1.Vector(x=x, y=y) for x, y in (origin, column, row))
    return v1.Frame(origin=first, column=across, row=down)


def with_floor(place: tuple[_Number, ...]) -> tuple[_Number, _Number, int]:
    if len(place) not in (2, 3):
        raise ValueError(f"a place is (x, y) or (x, y, floor), not {place!r}")
    return place[0], place[1], int(place[2]) if len(place) == 3 else 0


def to_cell(cell: Cell) -> v1.Cell:
    x, y, z = with_floor(cell)
    return v1.Cell(x=x, y=y, z=z)


def to_point(point: Point) -> v1.Point:
    x, y, floor = with_floor(point)
    return v1.Point(x=x, y=y, floor=floor)


def to_rectangle(area: Area) -> v1.Rectangle:
    return area if isinstance(area, v1.Rectangle) else v1.Rectangle(origin=to_cell(area))


def to_goals(goal: Cell | v1.Goals) -> v1.Goals:
    return goal if isinstance(goal, v1.Goals) else goals(goal)


def _flatten(places: Sequence[tuple[_Number, ...]]) -> tuple[list[_Number], list[int]]:
    if set(map(len, places)) <= {2}:
        return list(chain.from_iterable(places)), []
    whole = [with_floor(place) for place in places]
    return [number for x, y, _ in whole for number in (x, y)], [floor for _, _, floor in whole]


class _Packed(Sequence[tuple[_Number, ...]]):
    """A message's packed places, as a read-only list of tuples.

    Making Python's objects costs more than the search, so each is made only when it is read.
    """

    def __init__(self, xy: Sequence[_Number], floors: Sequence[int]) -> None:
        self._xy: Sequence[_Number] = xy
        self._floors = floors

    def __len__(self) -> int:
        return len(self._xy) // 2

    def __iter__(self) -> Iterator[tuple[_Number, ...]]:
        numbers = iter(self._xy)
        return zip(numbers, numbers, self._floors) if self._floors else zip(numbers, numbers)

    @overload
    def __getitem__(self, index: int) -> tuple[_Number, ...]: ...

    @overload
    def __getitem__(self, index: slice) -> list[tuple[_Number, ...]]: ...

    def __getitem__(self, index: int | slice) -> object:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        x, y = self._xy[2 * index], self._xy[2 * index + 1]
        return (x, y, self._floors[index]) if self._floors else (x, y)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (list, _Packed)) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


def pack(cells: Sequence[Cell]) -> v1.Cells:
    xy, z = _flatten(cells)
    return v1.Cells(xy=xy, z=z)


def pack_points(places: Sequence[Point]) -> v1.Points:
    xy, floors = _flatten(places)
    return v1.Points(xy=xy, floors=floors)


def unpack(cells: v1.Cells) -> Sequence[Cell]:
    return _Packed(cells.xy, cells.z)


def waypoints(path: v1.Path) -> Sequence[Cell]:
    """The cells of a path, from the start to the goal, in the detail that its query asked for."""
    return unpack(path.waypoints)


def points(path: v1.Path) -> Sequence[Point]:
    """The waypoints of a path that was asked for in points."""
    return _Packed(path.points.xy, path.points.floors)


def step_towards(cell: Cell, waypoint: Cell) -> Cell:
    """The cell after `cell` on the line, or the walker's climb or drop, to `waypoint`."""
    step = tuple(at + (at < end) - (at > end) for at, end in zip(cell, waypoint, strict=True))
    return waypoint if cell[:2] != step[:2] == waypoint[:2] else step


def next_cell(path: v1.Path) -> Cell | None:
    """Where the first step or link of a path that is not smoothed leads, if it has one."""
    first = waypoints(path)[:2]
    if len(first) < 2:
        return None
    takes_link = path.hops and path.hops[0].waypoint == 0
    return first[1] if takes_link else step_towards(*first)

"""The changes that make up an edit, for `Client.edit_map` and `Tick.edit`."""

from collections.abc import Iterable

from . import v1
from .places import Area, Cell, to_cell, to_goals, to_rectangle


def block(area: Area) -> v1.Change:
    """Puts a one-cell obstacle, which needs no id, on each cell."""
    return v1.Change(block=to_rectangle(area))


def open(area: Area) -> v1.Change:
    """Undoes `block`, and turns blocked terrain into `.`. Obstacles with ids stay."""
    return v1.Change(open=to_rectangle(area))


def set_terrain(area: Area, terrain: str) -> v1.Change:
    """Repaints the terrain, beneath any obstacles, with a character that the profile knows."""
    return v1.Change(set_terrain=v1.SetTerrain(area=to_rectangle(area), terrain=ord(terrain)))


def put_obstacle(id: str, area: Area) -> v1.Change:
    """Adds an obstacle, or moves the one that has this id."""
    return v1.Change(put_obstacle=v1.Obstacle(id=id, area=to_rectangle(area)))


def remove_obstacle(id: str) -> v1.Change:
    return v1.Change(remove_obstacle=id)


def put_link(id: str, start: Cell, end: Cell, cost: float, *, both_ways: bool = False,
             profiles: Iterable[str] = ()) -> v1.Change:
    """Adds a way between two cells, for the named profiles or for all, or replaces this id's."""
    link = v1.Link(id=id, to=to_cell(end), cost=cost, both_ways=both_ways, profiles=profiles)
    getattr(link, "from").CopyFrom(to_cell(start))
    return v1.Change(put_link=link)


def remove_link(id: str) -> v1.Change:
    return v1.Change(remove_link=id)


def set_profile(profile: v1.Profile) -> v1.Change:
    """Changes the profile of that name in whatever `profile` sets, and adds it if it is new."""
    return v1.Change(set_profile=profile)


def set_weight(terrain: str, weight: float, profile: str = "") -> v1.Change:
    rule = v1.TerrainRule(terrain=ord(terrain), weight=weight)
    return set_profile(v1.Profile(name=profile, terrains=[rule]))


def remove_profile(name: str) -> v1.Change:
    return v1.Change(remove_profile=name)


def connect(start: Cell, goal: Cell | v1.Goals, profile: v1.Profile | None = None) -> v1.Connection:
    """A trip that an edit must not cut off."""
    return v1.Connection(start=to_cell(start), goals=to_goals(goal), profile=profile)

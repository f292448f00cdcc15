"""One game tick, as a game tells it."""

from __future__ import annotations

from . import v1
from .places import Cell, pack, to_cell, to_goals


class Tick:
    """What happened in one game tick, under the game's own ids.

    Whatever the order of the calls, the parts apply in the order declared here.
    """

    def __init__(self, *, omit_advances: bool = False, request_id: str = "") -> None:
        """`omit_advances` leaves out of the reply the units that only walked their own paths.

        `request_id` is as for `Client.edit_map`.
        """
        # Moves are many, and cost far less in a dict than in a message.
        self.targets: dict[int, Cell] = {}
        self.starts: dict[int, Cell] = {}
        self.goals: dict[int, Cell] = {}
        self.rest = v1.TickRequest(omit_advances=omit_advances, request_id=request_id)

    @property
    def request(self) -> v1.TickRequest:
        """A new request, less its group and revision."""
        request = v1.TickRequest()
        request.CopyFrom(self.rest)
        for moves, cells in ((request.targets, self.targets), (request.starts, self.starts),
                             (request.goals, self.goals)):
            if cells:
                moves.ids.extend(cells)
                moves.cells.CopyFrom(pack(list(cells.values())))
        return request

    def edit(self, *changes: v1.Change) -> Tick:
        self.rest.changes.extend(changes)
        return self

    def keep_connected(self, *trips: v1.Connection) -> Tick:
        """Refuses the whole tick if its edit would leave one of these with no path."""
        self.rest.keep_connected.extend(trips)
        return self

    def place_target(self, target: int, cell: Cell) -> Tick:
        """Places or moves a target: a goal that many sessions share."""
        self.targets[target] = tuple(cell)
        return self

    def open(self, id: int, start: Cell, goal: Cell | v1.Goals,
             terms: v1.Terms | None = None) -> Tick:
        """Opens a session, or moves it if it is open. `terms` hold until it is opened again."""
        self.rest.opens.add(id=id, start=to_cell(start), goals=to_goals(goal), terms=terms)
        return self

    def follow(self, id: int, start: Cell, target: int, terms: v1.Terms | None = None) -> Tick:
        """The same, for a session whose goal is a target."""
        self.rest.opens.add(id=id, start=to_cell(start), target=target, terms=terms)
        return self

    def move_start(self, id: int, start: Cell) -> Tick:
        self.starts[id] = tuple(start)
        return self

    def move_goal(self, id: int, goal: Cell) -> Tick:
        """Replaces all of its goals. A session that followed a target stops following it."""
        self.goals[id] = tuple(goal)
        return self

    def close(self, id: int) -> Tick:
        self.rest.closes.append(id)
        return self

    def remove_target(self, target: int) -> Tick:
        """Its followers keep their last goal."""
        self.rest.remove_targets.append(target)
        return self

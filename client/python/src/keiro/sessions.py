"""Sessions: units' trips, which the server keeps shortest as the map changes and both ends move."""

from __future__ import annotations

from collections.abc import Generator

from . import v1
from .connection import Connection
from .places import Cell, to_cell, to_goals, with_floor
from .requests import map_of_group


class Tick:
    """What happened in one game tick, under the game's own ids.

    Whatever the order of the calls, the parts apply in the order declared here.
    """

    def __init__(self, *, omit_advances: bool = False) -> None:
        """`omit_advances` leaves out of the reply the units that only walked their own paths."""
        self.request = v1.TickRequest(omit_advances=omit_advances)

    def edit(self, *changes: v1.Change) -> Tick:
        self.request.changes.extend(changes)
        return self

    def keep_connected(self, *trips: v1.Connection) -> Tick:
        """Refuses the whole tick if its edit would leave one of these with no path."""
        self.request.keep_connected.extend(trips)
        return self

    def place_target(self, target: int, cell: Cell) -> Tick:
        """Places or moves a target: a goal that many sessions share."""
        return self._move(self.request.targets, target, cell)

    def open(self, id: int, start: Cell, goal: Cell | v1.Goals,
             terms: v1.Terms | None = None) -> Tick:
        """Opens a session, or moves it if it is open. `terms` hold until it is opened again."""
        self.request.opens.add(id=id, start=to_cell(start), goals=to_goals(goal), terms=terms)
        return self

    def follow(self, id: int, start: Cell, target: int, terms: v1.Terms | None = None) -> Tick:
        """The same, for a session whose goal is a target."""
        self.request.opens.add(id=id, start=to_cell(start), target=target, terms=terms)
        return self

    def move_start(self, id: int, start: Cell) -> Tick:
        return self._move(self.request.starts, id, start)

    def move_goal(self, id: int, goal: Cell) -> Tick:
        """Replaces all of its goals. A session that followed a target stops following it."""
        return self._move(self.request.goals, id, goal)

    def close(self, id: int) -> Tick:
        self.request.closes.append(id)
        return self

    def remove_target(self, target: int) -> Tick:
        """Its followers keep their last goal."""
        self.request.remove_targets.append(target)
        return self

    def _move(self, moves: v1.Moves, id: int, cell: Cell) -> Tick:
        x, y, z = with_floor(cell)
        moves.ids.append(id)
        moves.cells.xy.extend((x, y))
        moves.cells.z.append(z)
        return self


class SessionGroup:
    """A handle on a group of sessions. Leaving its `with` block closes the group.

    It remembers what its own ticks have reported, so one thread at a time may tick it.
    """

    def __init__(self, connection: Connection, id: str) -> None:
        self.id = id
        self.map = map_of_group(id)
        self._connection = connection
        self._revision = 0

    def __enter__(self) -> SessionGroup:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def tick(self, tick: Tick | None = None) -> v1.TickResponse:
        """Applies all of `tick`, or none.

        Returns the sessions that changed since this handle's last successful tick, so a lost reply
        loses nothing. If one is listed twice, its last entry is the newest.
        """
        request = v1.TickRequest(group=self.id, since_revision=self._revision)
        if tick:
            request.MergeFrom(tick.request)
        reply = self._connection.call(request, v1.TickResponse)
        while reply.more:
            reply.more = False
            request = v1.TickRequest(group=self.id, since_revision=reply.revision,
                                     omit_advances=request.omit_advances)
            reply.MergeFrom(self._connection.call(request, v1.TickResponse))
        self._revision = reply.revision
        return reply

    def read(self, id: int, *, count: bool = False, cells: bool = False, choke_points: bool = False,
             alternatives: int = 0) -> v1.ReadSessionResponse:
        """Reads one session, and on request more about its set of shortest paths."""
        request = v1.ReadSessionRequest(group=self.id, id=id, count=count, cells=cells,
                                        choke_points=choke_points, alternatives=alternatives)
        return self._connection.call(request, v1.ReadSessionResponse)

    def watch(self, *, heartbeat: float = 5, omit_advances: bool = False,
              ) -> Generator[v1.WatchGroupResponse, None, None]:
        """Yields every session, then each that changes, and an empty message when all is quiet.

        It raises DEADLINE_EXCEEDED if a heartbeat is late by the client's timeout, and NOT_FOUND
        when the group ends. Closing the generator, or from any thread the client, ends it.
        """
        return self._connection.watch(v1.WatchGroupRequest(
            group=self.id, heartbeat_millis=max(1, round(heartbeat * 1000)),
            omit_advances=omit_advances))

    def close(self) -> None:
        """Closes the group and all of its sessions. Harmless if it is already gone."""
        self._connection.call(v1.CloseGroupRequest(group=self.id), v1.CloseGroupResponse)

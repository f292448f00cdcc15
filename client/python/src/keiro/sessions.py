"""Sessions: units' trips, which the server keeps shortest as the map changes and both ends move."""

from __future__ import annotations

from collections.abc import Generator

from . import v1
from .live_group import Incarnation, LiveGroup
from .requests import new_request_id
from .tick import Tick
from .watch import Watch


class SessionGroup:
    """A handle on a group of sessions. Leaving its `with` block closes the group.

    It remembers what its own ticks have reported, so one thread at a time may tick it.

    When a restart or a failover loses the group, `tick`, `read` and `watch` open another, restore
    the sessions and targets of every tick that succeeded through this handle or its copies, and
    carry on. Revisions go on rising, and every session is reported again. A group that is known to
    have ended in any other way is not reopened, nor is one from `attach_group`.
    """

    def __init__(self, group: LiveGroup) -> None:
        self.map = group.map
        self._group = group
        self._revision = 0

    @property
    def id(self) -> str:
        """Whoever knows it can read, change and close the group. Reopening changes it."""
        return self._group.latest.id

    @property
    def reopenings(self) -> int:
        """How many times the group has been lost and reopened."""
        return self._group.latest.number

    def __enter__(self) -> SessionGroup:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def tick(self, tick: Tick | None = None) -> v1.TickResponse:
        """Applies all of `tick`, or none.

        Returns the sessions that changed since this handle's last successful tick, so a lost reply
        loses nothing. If one is listed twice, its last entry is the newest.
        """
        tick = tick or Tick()
        reply = self._send(tick, self._revision)
        while reply.more:
            reply.more = False
            reply.MergeFrom(self._send(Tick(omit_advances=tick.rest.omit_advances), reply.revision))
        self._revision = reply.revision
        return reply

    def read(self, id: int, *, count: bool = False, cells: bool = False, choke_points: bool = False,
             alternatives: int = 0) -> v1.ReadSessionResponse:
        """Reads one session, and on request more about its set of shortest paths."""
        def attempt(incarnation: Incarnation) -> v1.ReadSessionResponse:
            request = v1.ReadSessionRequest(group=incarnation.id, id=id, count=count, cells=cells,
                                            choke_points=choke_points, alternatives=alternatives)
            reply = self._group.connection.call(request, v1.ReadSessionResponse)
            self._group.accept(incarnation, [reply.session])
            return reply
        return self._group.use(attempt)

    def watch(self, *, heartbeat: float = 5, omit_advances: bool = False,
              ) -> Generator[v1.WatchGroupResponse, None, None]:
        """Yields every session, then each that changes, and an empty message when all is quiet.

        It carries on after a broken connection or a reopening: it lists every session again, and as
        closed any that were closed meanwhile. It raises DEADLINE_EXCEEDED if a heartbeat is late by
        the client's timeout, and NOT_FOUND when the group ends. Closing the generator, or from any
        thread the client, ends it.
        """
        request = v1.WatchGroupRequest(heartbeat_millis=max(1, round(heartbeat * 1000)),
                                       omit_advances=omit_advances)
        return Watch(self._group, request).follow()

    def close(self) -> None:
        """Closes the group and all of its sessions. Harmless if it is already gone."""
        self._group.close()

    def _send(self, tick: Tick, since_revision: int) -> v1.TickResponse:
        request = tick.request
        if request.changes and not request.request_id:
            request.request_id = new_request_id()  # The same one for every incarnation.

        def attempt(incarnation: Incarnation) -> v1.TickResponse:
            request.group = incarnation.id
            request.since_revision = max(since_revision - incarnation.base_revision, 0)
            reply = self._group.connection.call(request, v1.TickResponse)
            # Reading a session is slow. The last page's own revision is the highest of all.
            sessions = reply.sessions if incarnation.base_revision or reply.more else ()
            self._group.accept(incarnation, [reply, *sessions], tick)
            return reply
        return self._group.use(attempt)

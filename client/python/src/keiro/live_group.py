"""A group of sessions that outlives the server that holds it.

Servers do not store groups, so one group of the game's is a series of the servers' own: its
incarnations. A reply counts only if its incarnation is still the latest when it is accepted. So the
ledger holds every tick that the caller saw succeed, and each incarnation's revisions are numbered
on from all that the caller has seen.
"""

import contextlib
import dataclasses
import threading
from collections.abc import Callable, Iterable

from . import v1
from .connection import Connection, Result, Signal
from .errors import KeiroError
from .ledger import Ledger
from .requests import map_of_id
from .tick import Tick

_ABOVE_ANY_REVISION = 2**64 - 1
_TIDY_TIMEOUT = 1  # For closing a group that could not be filled. If that fails too, it expires.


@dataclasses.dataclass(frozen=True)
class Incarnation:
    id: str
    number: int = 0  # How many came before it.
    base_revision: int = 0  # The caller's revisions are the server's plus this.
    replaced: Signal = dataclasses.field(default_factory=Signal)


def _gone(reason: str, message: str) -> KeiroError:
    return KeiroError("NOT_FOUND", message, {"keiro-group": reason})


class LiveGroup:
    """What a handle, its copies and their watches share. Thread-safe."""

    def __init__(self, connection: Connection, id: str,
                 opening: v1.OpenGroupRequest | None = None) -> None:
        """`opening` is the request that opened the group. Without it there is no reopening."""
        self.connection = connection
        self.map = map_of_id("group", id)
        self.latest = Incarnation(id)
        self._opening = opening
        self._lock = threading.Lock()  # Guards what follows, and is held through a reopening.
        self._ledger = Ledger()
        self._highest_revision = 0  # That the caller has seen.
        self._ending: tuple[str, str] | None = None  # Why it is gone for good, if that is known.

    def use(self, attempt: Callable[[Incarnation], Result]) -> Result:
        """Runs `attempt` on the latest incarnation, and on the next if that is lost or replaced.

        Of the threads that find one lost, one reopens it.
        """
        pauses = self.connection.pauses()
        while True:
            incarnation = self.latest
            try:
                return attempt(incarnation)
            except KeiroError as error:
                if incarnation.replaced.raised:
                    continue
                if error.group_end and error.group_end != "lost":
                    self._note_ending(error.group_end, error.message)
                if error.group_end != "lost" or self._opening is None or not next(pauses, False):
                    raise
            self._reopen(incarnation, self._opening)

    def accept(self, source: Incarnation, replies: Iterable[v1.Session | v1.TickResponse],
               tick: Tick | None = None) -> None:
        """Ends an attempt that succeeded, and puts `replies` in the caller's revisions."""
        with self._lock:
            if source.replaced.raised:
                raise KeiroError("ABORTED", "the group has been reopened")
            if tick and self._opening is not None:
                self._ledger.record(tick)
            base, highest = source.base_revision, self._highest_revision
            for reply in replies:
                reply.revision = revision = reply.revision + base
                if revision > highest:
                    highest = revision
            self._highest_revision = highest

    def close(self) -> None:
        self._note_ending("closed", "the group has been closed")
        self.connection.call(v1.CloseGroupRequest(group=self.latest.id), v1.CloseGroupResponse)

    def _note_ending(self, reason: str, message: str) -> None:
        with self._lock:
            self._ending = self._ending or (reason, message)

    def _reopen(self, lost: Incarnation, opening: v1.OpenGroupRequest) -> None:
        with self._lock:
            if self._ending:
                raise _gone(*self._ending)
            if lost.replaced.raised:
                return
            try:
                id = self.connection.repeat(lambda: self._open_and_restore(opening),
                                            lambda error: error.group_end == "lost")
            except KeiroError as error:
                message = f"the group was lost, and cannot be reopened: {error.message}"
                raise (_gone("lost", message) if error.code == "NOT_FOUND"
                       else KeiroError(error.code, message)) from None
            self.latest = Incarnation(id, lost.number + 1, self._highest_revision)
            lost.replaced.set()

    def _open_and_restore(self, opening: v1.OpenGroupRequest) -> str:
        id: str = self.connection.call(opening, v1.OpenGroupResponse).group
        try:
            for page in self._ledger.replay():
                # The next tick reports every session.
                page.group, page.since_revision = id, _ABOVE_ANY_REVISION
                self.connection.call(page, v1.TickResponse)
        except KeiroError:
            hasty = dataclasses.replace(self.connection, timeout=_TIDY_TIMEOUT)
            with contextlib.suppress(KeiroError):
                hasty.call(v1.CloseGroupRequest(group=id), v1.CloseGroupResponse)
            raise
        return id

"""What a game has told a group, kept so that it can be told to another."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import v1
from .places import Cell, to_cell
from .tick import Tick

# A page is at most 16,384 sessions, which plan well within a deadline, or 1 MiB.
_PAGE_BYTES = 1 << 20
_LEAST_ENTRY_BYTES = 64


@dataclass
class _Target:
    cell: Cell
    removed: bool = False  # Its followers hold on to it, for their last goal.


class Ledger:
    """The latest ends and terms of each open session, and the targets. Not thread-safe."""

    def __init__(self) -> None:
        self._targets: dict[int, _Target] = {}
        self._opens: dict[int, bytes] = {}
        # What has become of each session since it was opened.
        self._starts: dict[int, Cell] = {}
        self._goals: dict[int, Cell | _Target] = {}

    def record(self, tick: Tick) -> None:
        """Does to the ledger what a tick that succeeded did to the group."""
        for id, cell in tick.targets.items():
            self._targets.setdefault(id, _Target(cell)).cell = cell
        for open in tick.rest.opens:
            self._forget(open.id)
            if open.HasField("target"):
                if open.target not in self._targets:
                    continue  # Another handle placed it, so the session cannot be restored.
                self._goals[open.id] = self._targets[open.target]
            self._opens[open.id] = open.SerializeToString()
        self._starts.update(tick.starts)
        self._goals.update(tick.goals)
        for id in tick.rest.closes:
            self._forget(id)
        for id in tick.rest.remove_targets:
            if target := self._targets.pop(id, None):
                target.removed = True

    def replay(self) -> Iterator[v1.TickRequest]:
        """The ticks that bring an empty group to this state."""
        targets, most = list(self._targets.items()), _PAGE_BYTES // _LEAST_ENTRY_BYTES
        for first in range(0, len(targets), most):
            tick = Tick()
            tick.targets = {id: target.cell for id, target in targets[first:first + most]}
            yield tick.request
        page, size = v1.TickRequest(), 0
        for id, opened in self._opens.items():
            if size and size + len(opened) + _LEAST_ENTRY_BYTES > _PAGE_BYTES:
                yield page
                page, size = v1.TickRequest(), 0
            page.opens.append(self._as_it_stands(id))
            size += len(opened) + _LEAST_ENTRY_BYTES
        if size:
            yield page

    def _as_it_stands(self, id: int) -> v1.OpenSession:
        open: v1.OpenSession = v1.OpenSession.FromString(self._opens[id])
        if start := self._starts.get(id):
            open.start.CopyFrom(to_cell(start))
        goal = self._goals.get(id)
        if isinstance(goal, _Target):
            goal = goal.cell if goal.removed else None
        if goal:
            open.goal.CopyFrom(to_cell(goal))
        return open

    def _forget(self, id: int) -> None:
        self._opens.pop(id, None)
        self._starts.pop(id, None)
        self._goals.pop(id, None)

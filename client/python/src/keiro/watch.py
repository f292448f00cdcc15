"""A watch of a group, which outlives its calls."""

from collections.abc import Generator

from . import v1
from .errors import KeiroError
from .live_group import Incarnation, LiveGroup


class Watch:
    """For one thread."""

    def __init__(self, group: LiveGroup, request: v1.WatchGroupRequest) -> None:
        self._group = group
        self._request = request
        self._call: Generator[v1.WatchGroupResponse, None, None] | None = None
        self._source = group.latest  # Of the call.
        # The sessions that the reader takes to be open, by this call's word or an earlier one's.
        self._open: set[int] = set()
        self._unconfirmed: set[int] = set()

    def follow(self) -> Generator[v1.WatchGroupResponse, None, None]:
        try:
            while True:
                yield self._with_missed_closes(self._group.use(self._read_patiently))
        finally:
            self._end_call()

    def _read_patiently(self, source: Incarnation) -> v1.WatchGroupResponse:
        connection = self._group.connection
        return connection.repeat(
            lambda: self._read(source),
            lambda error: connection.is_passing(error) and not source.replaced.raised)

    def _read(self, source: Incarnation) -> v1.WatchGroupResponse:
        if self._call is None or self._source is not source:
            self._end_call()
            self._request.group, self._source = source.id, source
            self._call = self._group.connection.watch(self._request, source.replaced)
        try:
            news = next(self._call)
        except KeiroError:
            self._end_call()
            raise
        self._group.accept(source, news.sessions)
        return news

    def _end_call(self) -> None:
        if self._call is not None:
            self._call.close()
        self._call = None
        self._unconfirmed |= self._open
        self._open.clear()

    def _with_missed_closes(self, news: v1.WatchGroupResponse) -> v1.WatchGroupResponse:
        """A new call lists what is open, but not what was closed since the last one."""
        listed = {session.id for session in news.sessions}
        self._open.difference_update(news.closed)
        self._open |= listed
        self._unconfirmed -= listed
        if not news.more:
            news.closed.extend(self._unconfirmed)
            self._unconfirmed.clear()
        return news

"""The client: the API's calls, with their paging and splitting done."""

from __future__ import annotations

import copy
import dataclasses
import functools
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TypeVar

from google.protobuf.message import Message

from . import v1
from .channel import Channel
from .connection import Connection, Response
from .flow_field import FlowField
from .live_group import LiveGroup
from .places import (Area, Cell, Point, pack, pack_points, to_cell, to_goals, to_point,
                     to_rectangle)
from .requests import new_request_id
from .sessions import SessionGroup
from .terrain import MapCells, Terrain
from .tls import Tls

_PAGE_BYTES = 1 << 20
# The server's limits on one call.
_MAX_BATCH = 65536
_MAX_MATRIX = 262144
_MAX_REQUEST_BYTES = 4 << 20

_Item = TypeVar("_Item")
_Listing = TypeVar("_Listing", v1.ListObstaclesResponse, v1.ListLinksResponse)
_Batch = TypeVar("_Batch", v1.FindPathsResponse, v1.CheckReachableResponse, v1.CheckSightResponse,
                 v1.FindNearestResponse, v1.FindCostsResponse)


def _ends(pairs: Sequence[tuple[_Item, _Item]]) -> tuple[list[_Item], list[_Item]]:
    return [start for start, _ in pairs], [goal for _, goal in pairs]


class Client:
    """A connection to one server, made at the first call and again after a failure. Thread-safe.

    A call that fails raises KeiroError. A list of queries or cells may be of any length: one over
    the server's limit is sent in parts, all on the version that answered the first.
    """

    def __init__(self, address: str = "127.0.0.1:7410", *, timeout: float = 60,
                 retry_for: float = 15, retries: int | None = None, token: str | None = None,
                 tls: Tls | None = None) -> None:
        """`address` is HOST:PORT or unix:PATH.

        Each request has `timeout` seconds. Within them, one that was shed or cut off, or found the
        server away, is sent again for up to `retry_for` seconds, at most `retries` times, and
        applies once. Only at an address where nothing has ever answered does it fail at once.
        """
        channel = Channel(address, token or "", tls)
        self._connection = Connection(channel, timeout, retry_for, retries)

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Closes the connection, and cancels its calls and streams."""
        self._connection.channel.close()

    def with_timeout(self, seconds: float) -> Client:
        """A client on the same connection, with another timeout."""
        client = copy.copy(self)
        client._connection = dataclasses.replace(self._connection, timeout=seconds)
        return client

    def call(self, request: Message, reply: type[Response]) -> Response:
        """Makes any unary call of the API: `call(v1.TryEditRequest(...), v1.TryEditResponse)`."""
        return self._connection.call(request, reply)

    def stream(self, request: Message, reply: type[Response]) -> Generator[Response, None, None]:
        """Makes any call that answers with a stream, such as ExploreMaze or PlayGames.

        It has no deadline and no retries. Closing the generator ends it.
        """
        return self._connection.stream(request, reply)

    # Maps

    def create_map(self, name: str, terrain: Terrain | Sequence[str], *,
                   profile: v1.Profile | None = None, frame: v1.Frame | None = None,
                   replace: bool = False, keep_obstacles: bool = False, ephemeral: bool = False,
                   request_id: str = "") -> v1.CreateMapResponse:
        """Creates a map from rows or bytes, in pages if it is large.

        A single server does not store an `ephemeral` one. `request_id` is as for `edit_map`.
        """
        if not isinstance(terrain, Terrain):
            terrain = Terrain.from_rows(terrain)
        request = v1.CreateMapRequest(
            name=name, width=terrain.width, height=terrain.height, depth=terrain.depth,
            profile=profile, frame=frame, replace=replace, keep_obstacles=keep_obstacles,
            ephemeral=ephemeral, request_id=request_id or new_request_id())
        if len(terrain.cells) <= _PAGE_BYTES:
            request.cells = terrain.cells
            return self.call(request, v1.CreateMapResponse)

        def upload_and_create(cells: bytes) -> v1.CreateMapResponse:
            request.upload_id = ""
            for offset in range(0, len(cells), _PAGE_BYTES):
                page = v1.UploadCellsRequest(upload_id=request.upload_id, offset=offset,
                                             cells=cells[offset:offset + _PAGE_BYTES])
                request.upload_id = self._connection.call(page, v1.UploadCellsResponse,
                                                          name).upload_id
            return self.call(request, v1.CreateMapResponse)
        # Only the server that began an upload knows it.
        return self._connection.repeat(functools.partial(upload_and_create, terrain.cells),
                                       lambda error: error.code == "NOT_FOUND")

    def fork_map(self, name: str, new_name: str, *, lease_seconds: int = 0, ephemeral: bool = False,
                 request_id: str = "") -> v1.ForkMapResponse:
        """Makes a map that begins as `name` is now, and is deleted after `lease_seconds` unused."""
        request = v1.ForkMapRequest(name=name, new_name=new_name, lease_seconds=lease_seconds,
                                    ephemeral=ephemeral, request_id=request_id)
        return self.call(request, v1.ForkMapResponse)

    def get_map(self, name: str) -> v1.Map:
        return self.call(v1.GetMapRequest(name=name), v1.GetMapResponse).map

    def list_maps(self) -> list[v1.Map]:
        pages = [self.call(v1.ListMapsRequest(), v1.ListMapsResponse)]
        while token := pages[-1].next_page_token:
            pages.append(self.call(v1.ListMapsRequest(page_token=token), v1.ListMapsResponse))
        return [map for page in pages for map in page.maps]

    def edit_map(self, name: str, *changes: v1.Change, if_version: int | None = None,
                 keep_connected: Iterable[v1.Connection] = (), request_id: str = "") -> v1.Map:
        """Applies every change, or none.

        It applies once, however often it is sent under one `request_id` within ten minutes. By
        default it has a new id, which serves the client's own retries.
        """
        return self.apply_edit(name, *changes, if_version=if_version, keep_connected=keep_connected,
                               request_id=request_id).map

    def apply_edit(self, name: str, *changes: v1.Change, if_version: int | None = None,
                   keep_connected: Iterable[v1.Connection] = (),
                   request_id: str = "") -> v1.EditMapResponse:
        """The same, and says whether it was `repeated`: applied already under its request id."""
        request = v1.EditMapRequest(name=name, changes=changes, if_version=if_version,
                                    keep_connected=keep_connected, request_id=request_id)
        return self.call(request, v1.EditMapResponse)

    def delete_map(self, name: str, *, request_id: str = "") -> v1.DeleteMapResponse:
        request = v1.DeleteMapRequest(name=name, request_id=request_id)
        return self.call(request, v1.DeleteMapResponse)

    def read_cells(self, name: str, version: int = 0) -> MapCells:
        """Every page at one version, the latest by default, as for the two lists below."""
        request = v1.ReadCellsRequest(name=name, version=version)
        pages = [self.call(request, v1.ReadCellsResponse)]
        while row := pages[-1].next_row:
            request.version, request.first_row = pages[0].map.version, row
            pages.append(self.call(request, v1.ReadCellsResponse))
        return MapCells.from_pages(pages)

    def list_obstacles(self, name: str, version: int = 0) -> v1.ListObstaclesResponse:
        request = v1.ListObstaclesRequest(name=name, version=version)
        return self._list_all(request, v1.ListObstaclesResponse)

    def list_links(self, name: str, version: int = 0) -> v1.ListLinksResponse:
        return self._list_all(v1.ListLinksRequest(name=name, version=version), v1.ListLinksResponse)

    # Paths

    def find_path(self, map: str, start: Cell, goal: Cell | v1.Goals,
                  options: v1.PathOptions | None = None) -> v1.FindPathResponse:
        goals = to_goals(goal)
        request = v1.FindPathRequest(map=map, start=to_cell(start), goals=goals.cells,
                                     goal_areas=goals.areas, options=options)
        return self.call(request, v1.FindPathResponse)

    def find_paths(self, map: str, queries: Sequence[tuple[Cell, Cell]],
                   options: v1.PathOptions | None = None) -> v1.FindPathsResponse:
        """Answers each (start, goal). A call costs far more than a search, so prefer this."""
        def ask(part: Sequence[tuple[Cell, Cell]]) -> v1.FindPathsRequest:
            starts, goals = _ends(part)
            return v1.FindPathsRequest(map=map, starts=pack(starts), goals=pack(goals),
                                       options=options)
        return self._in_parts(queries, ask, v1.FindPathsResponse)

    def find_paths_to_any(self, map: str, starts: Sequence[Cell], goals: Sequence[Cell],
                          options: v1.PathOptions | None = None) -> v1.FindPathsResponse:
        """From each start to whichever of `goals` is cheapest for it."""
        def ask(part: Sequence[Cell]) -> v1.FindPathsRequest:
            return v1.FindPathsRequest(map=map, starts=pack(part), goals=pack(goals), any_goal=True,
                                       options=options)
        return self._in_parts(starts, ask, v1.FindPathsResponse)

    def find_paths_in_full(self, map: str, queries: Sequence[v1.Query],
                           options: v1.PathOptions | None = None) -> v1.FindPathsResponse:
        """Answers queries that have goals and terms of their own."""
        def ask(part: Sequence[v1.Query]) -> v1.FindPathsRequest:
            return v1.FindPathsRequest(map=map, queries=part, options=options)
        largest = max([1, *(query.ByteSize() for query in queries)])
        # Half of a request is left for the options and the framing.
        limit = _MAX_REQUEST_BYTES // 2 // largest
        return self._in_parts(queries, ask, v1.FindPathsResponse, limit)

    def find_world_path(self, map: str, start: Point, goal: Point,
                        options: v1.PathOptions | None = None) -> v1.FindPathResponse:
        """`find_path` in the game's own world, by the map's frame. Read it with `points`."""
        request = v1.FindPathRequest(map=map, start_point=to_point(start),
                                     goal_points=[to_point(goal)], options=options)
        return self.call(request, v1.FindPathResponse)

    def find_world_paths(self, map: str, queries: Sequence[tuple[Point, Point]],
                         options: v1.PathOptions | None = None) -> v1.FindPathsResponse:
        def ask(part: Sequence[tuple[Point, Point]]) -> v1.FindPathsRequest:
            starts, goals = _ends(part)
            return v1.FindPathsRequest(map=map, start_points=pack_points(starts),
                                       goal_points=pack_points(goals), options=options)
        return self._in_parts(queries, ask, v1.FindPathsResponse)

    def stream_paths(self, map: str, queries: Iterable[v1.StreamPathsRequest],
                     ) -> Generator[v1.StreamPathsResponse, None, None]:
        """Answers queries in order, with no deadline. Another thread draws them from `queries`."""
        def on_map(request: v1.StreamPathsRequest) -> v1.StreamPathsRequest:
            named = v1.StreamPathsRequest(query=v1.FindPathRequest(map=map))
            named.MergeFrom(request)
            return named
        return self._connection.stream_paths(map, (on_map(request) for request in queries))

    # Surveys

    def check_reachable(self, map: str, pairs: Sequence[tuple[Cell, Cell]], *,
                        profile: v1.Profile | None = None,
                        version: int = 0) -> v1.CheckReachableResponse:
        def ask(part: Sequence[tuple[Cell, Cell]]) -> v1.CheckReachableRequest:
            starts, goals = _ends(part)
            return v1.CheckReachableRequest(subject=v1.Subject(map=map, profile=profile,
                                                               version=version),
                                            starts=pack(starts), goals=pack(goals))
        return self._in_parts(pairs, ask, v1.CheckReachableResponse)

    def check_sight(self, map: str, pairs: Sequence[tuple[Cell, Cell]], *,
                    profile: v1.Profile | None = None, version: int = 0) -> v1.CheckSightResponse:
        def ask(part: Sequence[tuple[Cell, Cell]]) -> v1.CheckSightRequest:
            starts, ends = _ends(part)
            request = v1.CheckSightRequest(
                subject=v1.Subject(map=map, profile=profile, version=version), to=pack(ends))
            getattr(request, "from").CopyFrom(pack(starts))
            return request
        return self._in_parts(pairs, ask, v1.CheckSightResponse)

    def find_nearest(self, map: str, cells: Sequence[Cell], *, avoid: Sequence[Area] = (),
                     profile: v1.Profile | None = None, version: int = 0) -> v1.FindNearestResponse:
        def ask(part: Sequence[Cell]) -> v1.FindNearestRequest:
            return v1.FindNearestRequest(
                subject=v1.Subject(map=map, profile=profile, version=version), cells=pack(part),
                avoid=[to_rectangle(area) for area in avoid])
        return self._in_parts(cells, ask, v1.FindNearestResponse)

    def find_costs(self, map: str, starts: Sequence[Cell], goals: Sequence[Cell], *,
                   avoid: Sequence[Area] = (), profile: v1.Profile | None = None,
                   version: int = 0) -> v1.FindCostsResponse:
        """Start after start, the cost to each goal, or -1."""
        def ask(part: Sequence[Cell]) -> v1.FindCostsRequest:
            return v1.FindCostsRequest(
                subject=v1.Subject(map=map, profile=profile, version=version), starts=pack(part),
                goals=pack(goals), avoid=[to_rectangle(area) for area in avoid])
        return self._in_parts(starts, ask, v1.FindCostsResponse, _MAX_MATRIX // max(len(goals), 1))

    def find_flow_field(self, map: str, goal: Cell | v1.Goals, *, costs: bool = False,
                        terms: v1.Terms | None = None, profile: v1.Profile | None = None,
                        version: int = 0) -> FlowField:
        request = v1.FindFlowFieldRequest(
            subject=v1.Subject(map=map, profile=profile, version=version), goals=to_goals(goal),
            terms=terms, costs=costs)

        def read_every_page() -> FlowField:
            request.page_token = ""
            pages = [self.call(request, v1.FindFlowFieldResponse)]
            while token := pages[-1].next_page_token:
                request.page_token = token
                pages.append(self.call(request, v1.FindFlowFieldResponse))
            return FlowField(pages)
        # Only the server that made a field has its later pages.
        return self._connection.repeat(
            read_every_page, lambda error: error.code == "ABORTED" and bool(request.page_token))

    # Sessions

    def open_group(self, map: str, *, profile: v1.Profile | None = None, idle_seconds: int = 0,
                   max_sessions: int = 0, max_bytes: int = 0,
                   max_set_bytes: int = 0) -> SessionGroup:
        """Opens an empty group. 0 means the server's default."""
        request = v1.OpenGroupRequest(map=map, profile=profile, idle_seconds=idle_seconds,
                                      max_sessions=max_sessions, max_bytes=max_bytes,
                                      max_set_bytes=max_set_bytes)
        id = self.call(request, v1.OpenGroupResponse).group
        return SessionGroup(LiveGroup(self._connection, id, request))

    def attach_group(self, id: str) -> SessionGroup:
        """Takes up a group by id. The first tick reports every session. It is never reopened."""
        return SessionGroup(LiveGroup(self._connection, id))

    def _list_all(self, request: v1.ListObstaclesRequest | v1.ListLinksRequest,
                  reply: type[_Listing]) -> _Listing:
        whole = self.call(request, reply)
        while whole.next_page:
            request.version, request.page, whole.next_page = whole.version, whole.next_page, 0
            whole.MergeFrom(self.call(request, reply))
        return whole

    def _in_parts(self, items: Sequence[_Item], ask: Callable[[Sequence[_Item]], Message],
                  reply: type[_Batch], limit: int = _MAX_BATCH) -> _Batch:
        limit = max(1, min(limit, _MAX_BATCH))
        whole = self.call(ask(items[:limit]), reply)
        for first in range(limit, len(items), limit):
            request = ask(items[first:first + limit])
            scope = "options" if isinstance(request, v1.FindPathsRequest) else "subject"
            getattr(request, scope).version = whole.version
            whole.MergeFrom(self.call(request, reply))
        return whole

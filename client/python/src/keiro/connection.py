"""What every call shares: the deadline, the metadata and the retries."""

import math
import random
import threading
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message

from . import v1
from .channel import Channel
from .errors import KeiroError
from .requests import answers_with_stream, is_repeatable, map_of, method_of, routing, serialize

Response = TypeVar("Response", bound=Message)
Result = TypeVar("Result")

_FIRST_PAUSE = 0.02
_LONGEST_PAUSE = 1.0


def _path_of(request: Message, reply: type[Message], *, streams: bool) -> str:
    """Of the request's method, which must answer as the caller expects."""
    method = method_of(request)
    if (expected := method.output_type.name) != reply.__name__:
        raise TypeError(f"{method.name} returns {expected}, not {reply.__name__}")
    if answers_with_stream(method) != streams:
        raise TypeError(f"{method.name} needs `{'call' if streams else 'stream'}`")
    return f"/{method.containing_service.full_name}/{method.name}"


class Signal:
    """Something that happens once, and cancels the streams that depend on it. Thread-safe."""

    def __init__(self) -> None:
        self.raised = False
        self.streams: set[grpc.Call] = set()

    def set(self) -> None:
        self.raised = True
        for stream in self.streams.copy():
            stream.cancel()


@dataclass(frozen=True)
class Connection:
    """Thread-safe."""

    channel: Channel
    timeout: float
    retry_for: float
    retries: int | None

    def call(self, request: Message, reply: type[Response], map_name: str = "") -> Response:
        """Makes a unary call. Its retries share one deadline, and one request id."""
        path = _path_of(request, reply, streams=False)
        send = self.channel.grpc.unary_unary(path, None, reply.FromString)
        message, metadata = serialize(request), self._metadata(map_name or map_of(request))
        deadline = time.monotonic() + self.timeout

        def attempt() -> Response:
            try:
                response: Response = send(message, deadline - time.monotonic(), metadata)
            except grpc.RpcError as error:
                raise self.channel.explain(error) from None
            self.channel.note_answer()
            return response

        return self.repeat(attempt, lambda error: self.is_passing(error) and is_repeatable(request),
                           deadline)

    def is_passing(self, error: KeiroError) -> bool:
        """Whether the call was shed, or found its server away.

        Where nothing has ever answered, the address is more likely wrong, and that will not pass.
        """
        return error.overloaded or (error.code == "UNAVAILABLE" and self.channel.answered)

    def repeat(self, attempt: Callable[[], Result], worth_another: Callable[[KeiroError], bool],
               deadline: float = math.inf) -> Result:
        """Runs `attempt` until it succeeds, or is not `worth_another`, or the pauses run out."""
        pauses = self.pauses(deadline)
        while True:
            try:
                return attempt()
            except KeiroError as error:
                if not (worth_another(error) and next(pauses, False)):
                    raise

    def pauses(self, deadline: float = math.inf) -> Iterator[bool]:
        """Each step waits after a failure, while there is time for retries.

        The pauses double, and are jittered so that a server's clients do not all come back at once.
        """
        deadline = min(deadline, time.monotonic() + self.retry_for)
        longest, left = _FIRST_PAUSE, math.inf if self.retries is None else self.retries
        while left > 0:
            pause = longest * random.uniform(0.5, 1)
            if time.monotonic() + pause >= deadline:
                return
            yield self.channel.wait(pause)
            longest, left = min(2 * longest, _LONGEST_PAUSE), left - 1

    def watch(self, request: v1.WatchGroupRequest,
              stop: Signal) -> Generator[v1.WatchGroupResponse, None, None]:
        """One call. Fails on `stop`, or if a heartbeat is late by the timeout."""
        stream = self._open(request, v1.WatchGroupResponse)
        late = Signal()
        late.streams.add(stream)
        stop.streams.add(stream)
        try:
            while not stop.raised:
                alarm = threading.Timer(request.heartbeat_millis / 1000 + self.timeout, late.set)
                alarm.daemon = True
                alarm.start()
                try:
                    news = next(stream, None)
                finally:
                    alarm.cancel()
                if news is None:
                    break
                self.channel.note_answer()
                yield news
            raise self.channel.cut_off()
        except grpc.RpcError as error:
            raise (self.channel.late() if late.raised else self.channel.explain(error)) from None
        finally:
            stop.streams.discard(stream)
            stream.cancel()

    def stream(self, request: Message, reply: type[Response]) -> Generator[Response, None, None]:
        yield from self._read(self._open(request, reply))

    def stream_paths(self, map_name: str, requests: Iterator[v1.StreamPathsRequest],
                     ) -> Generator[v1.StreamPathsResponse, None, None]:
        path = _path_of(v1.StreamPathsRequest(), v1.StreamPathsResponse, streams=True)
        yield from self._read(self.channel.grpc.stream_stream(
            path, v1.StreamPathsRequest.SerializeToString, v1.StreamPathsResponse.FromString,
        )(requests, metadata=self._metadata(map_name)))

    def _open(self, request: Message, reply: type[Message]) -> Any:
        """A call that answers with a stream, as gRPC gives it."""
        return self.channel.grpc.unary_stream(
            _path_of(request, reply, streams=True), None, reply.FromString,
        )(request.SerializeToString(), metadata=self._metadata(map_of(request)))

    def _read(self, stream: Any) -> Iterator[Any]:
        try:
            for response in stream:
                self.channel.note_answer()
                yield response
        except grpc.RpcError as error:
            raise self.channel.explain(error) from None
        finally:
            stream.cancel()

    def _metadata(self, map_name: str) -> list[tuple[str, str]]:
        return self.channel.authorization + routing(map_name)

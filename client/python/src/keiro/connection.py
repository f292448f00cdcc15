"""What every call shares: the channel, the deadline, retries and the wording of errors."""

import threading
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import TypeVar

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message

from . import v1
from .errors import KeiroError
from .requests import is_repeatable, map_of, method_of, routing

Response = TypeVar("Response", bound=Message)

_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 1.0


def open_channel(address: str) -> grpc.Channel:
    return grpc.insecure_channel(address, [
        ("grpc.max_receive_message_length", 128 << 20),
        # By default gRPC takes up to two minutes to notice that a server is back.
        ("grpc.initial_reconnect_backoff_ms", int(_FIRST_PAUSE * 1000)),
        ("grpc.max_reconnect_backoff_ms", int(_LONGEST_PAUSE * 1000)),
        # By default it sends even loopback calls to the proxy in $http_proxy.
        ("grpc.enable_http_proxy", 0),
        # By default all of a program's channels to one address share a connection.
        ("grpc.use_local_subchannel_pool", 1),
    ])


def _path_of(method: MethodDescriptor) -> str:
    return f"/{method.containing_service.full_name}/{method.name}"


@dataclass(frozen=True)
class Connection:
    """Thread-safe."""

    address: str
    channel: grpc.Channel
    timeout: float
    retries: int

    def call(self, request: Message, reply: type[Response], map_name: str = "") -> Response:
        """Makes a unary call. Its retries share one deadline."""
        method = method_of(request)
        if (expected := method.output_type.name) != reply.__name__:
            raise TypeError(f"{method.name} returns {expected}, not {reply.__name__}")
        send = self.channel.unary_unary(_path_of(method), None, reply.FromString)
        message, metadata = request.SerializeToString(), routing(map_name or map_of(request))
        deadline = time.monotonic() + self.timeout
        retries, pause = self.retries, _FIRST_PAUSE
        while True:
            try:
                response: Response = send(message, deadline - time.monotonic(), metadata)
                return response
            except grpc.RpcError as error:
                may_retry = error.code() == grpc.StatusCode.UNAVAILABLE and is_repeatable(request)
                if not may_retry or retries <= 0 or time.monotonic() + pause >= deadline:
                    raise self._explain(error) from None
            time.sleep(pause)
            retries, pause = retries - 1, min(2 * pause, _LONGEST_PAUSE)

    def watch(self, request: v1.WatchGroupRequest) -> Generator[v1.WatchGroupResponse, None, None]:
        """Fails if a heartbeat is late by the timeout. Closing the generator ends the stream."""
        stream = self.channel.unary_stream(
            _path_of(method_of(request)), None, v1.WatchGroupResponse.FromString,
        )(request.SerializeToString(), metadata=routing(map_of(request)))
        late = threading.Event()

        def give_up() -> None:
            late.set()
            stream.cancel()

        try:
            while True:
                alarm = threading.Timer(request.heartbeat_millis / 1000 + self.timeout, give_up)
                alarm.daemon = True
                alarm.start()
                try:
                    news = next(stream, None)
                finally:
                    alarm.cancel()
                if news is None:
                    message = f"the server at {self.address} ended the stream"
                    raise KeiroError("UNAVAILABLE", message)
                yield news
        except grpc.RpcError as error:
            raise (self._late() if late.is_set() else self._explain(error)) from None
        finally:
            stream.cancel()

    def stream_paths(self, map_name: str, requests: Iterator[v1.StreamPathsRequest],
                     ) -> Generator[v1.StreamPathsResponse, None, None]:
        stream = self.channel.stream_stream(
            _path_of(method_of(v1.StreamPathsRequest())), v1.StreamPathsRequest.SerializeToString,
            v1.StreamPathsResponse.FromString,
        )(requests, metadata=routing(map_name))
        try:
            yield from stream
        except grpc.RpcError as error:
            raise self._explain(error) from None
        finally:
            stream.cancel()

    def _late(self) -> KeiroError:
        message = f"the server at {self.address} did not answer in time"
        return KeiroError("DEADLINE_EXCEEDED", message)

    def _explain(self, error: grpc.RpcError) -> KeiroError:
        if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
            return self._late()
        message = error.details()
        if error.code() == grpc.StatusCode.UNAVAILABLE:
            message = (f"no server answers at {self.address}; start keiro-server or check the "
                       f"address ({message})")
        return KeiroError(error.code().name, message, dict(error.trailing_metadata() or ()))

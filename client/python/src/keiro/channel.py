"""The way to one server, and what a failure on it means.

gRPC tells the causes of a broken connection apart only in its messages, so they are read here and
nowhere else.
"""

import contextlib
import re
import threading

import grpc

from .errors import KeiroError
from .tls import Tls

_OPTIONS = {
    "grpc.max_receive_message_length": 128 << 20,
    # By default gRPC takes up to two minutes to notice that a server is back, and half a minute to
    # notice that its name has moved.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    "grpc.dns_min_time_between_resolutions_ms": 1000,
    # By default it waits for ever on a server that has vanished, and stops pinging a quiet stream.
    # The server allows a ping every 10 s.
    "grpc.keepalive_time_ms": 15_000,
    "grpc.keepalive_timeout_ms": 10_000,
    "grpc.http2.max_pings_without_data": 0,
    # By default it sends even loopback calls to the proxy in $http_proxy.
    "grpc.enable_http_proxy": 0,
    # By default all of a program's channels to one address share a connection.
    "grpc.use_local_subchannel_pool": 1,
}

# The last is what a channel says when it cannot load its TLS files.
_UNSENT = re.compile("failed to connect to all addresses|DNS resolution failed|errors resolving"
                     "|empty address list")
_HUNG_UP = re.compile("Socket closed|reset by peer|Broken pipe|andshake")
# A proxy whose server died resets the stream, or ends it with no status.
_CUT_OFF = re.compile("Stream removed|RST_STREAM|No status received")


class Channel:
    """Thread-safe."""

    def __init__(self, address: str, token: str, tls: Tls | None) -> None:
        if not re.fullmatch("[!-~]*", token):
            raise ValueError("a token must be printable ASCII, with no spaces")
        self.authorization = [("authorization", f"Bearer {token}")] if token else []
        self.answered = False  # Whether anything at the address ever has.
        self._address = address
        self._tls = tls is not None
        self._broken = False
        self._closed = threading.Event()
        options = list(_OPTIONS.items())
        if tls is None:
            self.grpc = grpc.insecure_channel(address, options)
        else:
            name = [("grpc.ssl_target_name_override", tls.name)] if tls.name else []
            credentials = grpc.ssl_channel_credentials(tls.ca, tls.key, tls.cert)
            self.grpc = grpc.secure_channel(address, credentials, [*options, *name])

    def close(self) -> None:
        self._closed.set()
        self.grpc.close()

    def note_answer(self) -> None:
        self.answered, self._broken = True, False

    def wait(self, seconds: float) -> bool:
        """Returns early if a broken connection is mended, or False if the channel is closed."""
        if not self._broken:
            return not self._closed.wait(seconds)
        # gRPC makes a connection only while some call waits for one. A closed channel's refusal is
        # a ValueError.
        with contextlib.suppress(grpc.RpcError, ValueError):
            self.grpc.unary_unary("/grpc.health.v1.Health/Check")(b"", seconds, wait_for_ready=True)
        return not self._closed.is_set()

    def late(self) -> KeiroError:
        return self._error("DEADLINE_EXCEEDED", "did not answer in time")

    def cut_off(self) -> KeiroError:
        return self._error("UNAVAILABLE", "stopped before it finished the call")

    def explain(self, error: grpc.RpcError) -> KeiroError:
        """A call that a dying server or proxy cut off is UNAVAILABLE, whatever gRPC made of it."""
        code, details = error.code().name, error.details() or ""
        if self._closed.is_set():
            return KeiroError("CANCELLED", "the client was closed")
        if code == "DEADLINE_EXCEEDED":
            return self.late()
        if code == "UNAVAILABLE" and _UNSENT.search(details):
            self._broken = True
            return KeiroError(code, self._why_unsent(details))
        self.note_answer()
        if code == "CANCELLED" or (code in ("UNKNOWN", "INTERNAL") and _CUT_OFF.search(details)):
            return self.cut_off()
        if code == "UNAVAILABLE":
            return self._error(code, f"is unavailable: {details}")
        if code == "UNAUTHENTICATED":
            return self._error(code, "does not accept the token" if self.authorization
                               else "needs a token, and none was given")
        return KeiroError(code, details, dict(error.trailing_metadata() or ()))

    def _error(self, code: str, what: str) -> KeiroError:
        return KeiroError(code, f"the server at {self._address} {what}")

    def _why_unsent(self, details: str) -> str:
        server = f"the server at {self._address}"
        words = details.lower().replace("_", " ")  # As OpenSSL and BoringSSL both have them.
        if "wrong version number" in words:
            return f"{server} does not use TLS; connect without it"
        if "certificate verify failed" in words:
            return (f"the certificate of {server} is from an unknown authority, or is out of date; "
                    "give the certificate of the authority that signed it")
        if "is not in peer certificate" in details:
            return f"the certificate of {server} is for another name; give the name that is on it"
        if self._tls and "empty address list" in details:
            return ("cannot use the TLS files; they must be PEM, and the key must be the "
                    "certificate's own")
        if not self.answered and _HUNG_UP.search(details):
            return f"{server} closed the connection at once; " + (
                "it may want a client certificate from an authority that it trusts, or may not use "
                "TLS" if self._tls else "if it uses TLS, connect with TLS")
        return (f"no server answers at {self._address}; start keiro-server or check the address "
                f"({details})")

"""What a request says of its call: its method, map and id, and if it may be sent twice."""

import base64
import functools
import re
import secrets
import time

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.descriptor_pb2 import ServiceDescriptorProto
from google.protobuf.message import Message

from . import v1
from .errors import KeiroError

_MAX_NAME_BYTES = 128


def method_of(request: Message) -> MethodDescriptor:
    """Each method has a request type of its own, in its service's file."""
    for service in request.DESCRIPTOR.file.services_by_name.values():
        for method in service.methods:
            if method.input_type.full_name == request.DESCRIPTOR.full_name:
                found: MethodDescriptor = method
                return found
    raise TypeError(f"{request.DESCRIPTOR.full_name} is not the request of any call")


@functools.cache
def answers_with_stream(method: MethodDescriptor) -> bool:
    service = ServiceDescriptorProto()
    method.containing_service.CopyToProto(service)
    return bool(service.method[method.index].server_streaming)


def map_of_id(noun: str, id: str) -> str:
    """The map that a group, a pursuit or a game was opened on. Empty if it has none."""
    try:
        _, _, name = id.split(".")
        return base64.b64decode(name + "=" * (-len(name) % 4), b"-_", validate=True).decode()
    except ValueError:
        message = f"{id!r} is not a {noun}'s id, which has the form RUN.SECRET.MAP"
        raise KeiroError("INVALID_ARGUMENT", message) from None


def map_of(request: Message) -> str:
    """The map that a request is about. Empty if it names none, and all such share a replica."""
    for noun in "group", "pursuit", "game":
        if id := getattr(request, noun, ""):
            return map_of_id(noun, id)
    if isinstance(request, v1.ForkMapRequest):
        return str(request.new_name)
    if isinstance(request, v1.TryEditsRequest) and request.tries:
        return map_of(request.tries[0])
    subject = getattr(request, "subject", getattr(request, "setup", request))
    return str(getattr(subject, "map", "") or getattr(subject, "name", ""))


def routing(map_name: str) -> list[tuple[str, str]]:
    """The metadata by which a proxy routes, escaped byte for byte as the other clients do."""
    # Quotes are escaped as in C, and so is a hex digit that would run on from an escape before it.
    escaped = re.sub(rb"""(["'\\])|[^ -~][0-9A-Fa-f]*""",
                     lambda m: b"\\" + m[1] if m[1] else b"".join(b"\\x%02x" % c for c in m[0]),
                     map_name.encode()[:_MAX_NAME_BYTES])
    return [("keiro-map", escaped.decode())] if map_name else []


def new_request_id() -> str:
    """An id that no other request has: the time, which makes it quick to store, then random bits.

    Calls make their own, so this is for a caller that may itself send a request again.
    """
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(8)}"


def serialize(request: Message) -> bytes:
    """A request's bytes, with a new id if it changes a map and has none."""
    message: bytes = request.SerializeToString()
    if getattr(request, "request_id", None) == "" and getattr(request, "changes", True):
        message += type(request)(request_id=new_request_id()).SerializeToString()
    return message


def is_repeatable(request: Message) -> bool:
    """Whether sending it again, after it was applied and its reply lost, loses nothing."""
    if isinstance(request, v1.TickRequest):
        return bool(request.HasField("since_revision"))
    return not isinstance(request, v1.StepGameRequest)

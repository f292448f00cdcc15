"""What the package sends, and does about failures, seen from a scripted server."""

import threading
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf.message import Message

import keiro
from keiro import KeiroError, changes, v1

GROUP = "run.secret.eWFyZA"  # On the map "yard".


class ScriptedServer(grpc.GenericRpcHandler):
    """Answers each call with the next of `replies`, or never if there is none."""

    def __init__(self) -> None:
        self.replies: list[Message | grpc.StatusCode] = []
        self.requests: list[bytes] = []
        self.maps: list[str] = []

    def service(self, _details: object) -> grpc.RpcMethodHandler:
        return grpc.unary_stream_rpc_method_handler(self.answer)

    def answer(self, request: bytes, context: grpc.ServicerContext) -> Iterator[bytes]:
        self.requests.append(request)
        self.maps.append(dict(context.invocation_metadata()).get("keiro-map", ""))
        if not self.replies:
            ended = threading.Event()
            if context.add_callback(ended.set):
                ended.wait()
        elif isinstance(reply := self.replies.pop(0), Message):
            yield reply.SerializeToString()
        else:
            context.abort(reply, "scripted")


class ConnectionTest(unittest.TestCase):
    def setUp(self) -> None:
        self.script = ScriptedServer()
        server = grpc.server(ThreadPoolExecutor(2), [self.script])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        self.addCleanup(server.stop, None)
        self.client = keiro.Client(f"127.0.0.1:{port}", retries=1)
        self.addCleanup(self.client.close)

    def test_retries_a_read_as_often_as_it_may(self) -> None:
        lost = grpc.StatusCode.UNAVAILABLE
        self.script.replies = [lost, v1.GetMapResponse(map=v1.Map(width=5)), lost, lost]
        self.assertEqual(self.client.get_map("yard").width, 5)
        with self.assertRaisesRegex(KeiroError, "no server answers at 127.0.0.1"):
            self.client.get_map("yard")
        self.assertEqual(len(self.script.requests), 4)

    def test_never_repeats_what_is_not_safe(self) -> None:
        group = self.client.attach_group(GROUP)
        calls = [lambda: self.client.edit_map("yard", changes.block((0, 0))),
                 lambda: self.client.create_map("yard", ["."], replace=True),
                 lambda: self.client.delete_map("yard"),
                 lambda: self.client.open_group("yard"),
                 lambda: group.tick(keiro.Tick().edit(changes.block((0, 0)))),
                 lambda: group.tick(keiro.Tick().close(1))]
        self.script.replies = [grpc.StatusCode.UNAVAILABLE] * 2 * len(calls)
        for call in calls:
            self.assertRaisesRegex(KeiroError, "^UNAVAILABLE", call)
        self.assertEqual(self.script.maps, ["yard"] * len(calls))

    def test_a_tick_fetches_every_page_and_survives_a_lost_reply(self) -> None:
        self.script.replies = [grpc.StatusCode.UNAVAILABLE,
                               v1.TickResponse(revision=7, sessions=[v1.Session(id=1)], more=True),
                               v1.TickResponse(revision=9, sessions=[v1.Session(id=2)])]
        reply = self.client.attach_group(GROUP).tick(keiro.Tick().move_start(1, (0, 0)))
        self.assertEqual(([session.id for session in reply.sessions], reply.revision), ([1, 2], 9))
        sent = map(v1.TickRequest.FromString, self.script.requests)
        self.assertEqual([(tick.since_revision, tick.starts.ids) for tick in sent],
                         [(0, [1]), (0, [1]), (7, [])])

    def test_asks_later_parts_on_the_version_of_the_first(self) -> None:
        self.script.replies = [v1.FindPathsResponse(version=7)] * 2
        self.client.find_paths("yard", [((0, 0), (0, 0))] * 65537)
        sent = map(v1.FindPathsRequest.FromString, self.script.requests)
        self.assertEqual([request.options.version for request in sent], [0, 7])

    def test_escapes_the_maps_name(self) -> None:
        self.script.replies = [v1.FindCostsResponse()]
        self.client.find_costs("caféa \"1\"", [], [])
        self.assertEqual(self.script.maps, [r'caf\xc3\xa9\x61 \"1\"'])

    def test_gives_up_on_a_silent_server(self) -> None:
        hasty = self.client.with_timeout(0.05)
        with self.assertRaisesRegex(KeiroError, "^DEADLINE_EXCEEDED: .* did not answer in time"):
            hasty.get_map("yard")
        with self.assertRaisesRegex(KeiroError, "^DEADLINE_EXCEEDED"):
            next(hasty.attach_group(GROUP).watch(heartbeat=0.01))

"""What the package sends, and does about failures, seen from a scripted server."""

import threading
import unittest
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf.message import Message

import keiro
from keiro import KeiroError, changes, v1

GROUP = "run.secret.eWFyZA"  # On the map "yard".
LOST = grpc.StatusCode.UNAVAILABLE
FULL = grpc.StatusCode.RESOURCE_EXHAUSTED


class ScriptedServer(grpc.GenericRpcHandler):
    """Answers each call with the next of `replies`, or never if there is none."""

    def __init__(self) -> None:
        self.replies: list[Message | grpc.StatusCode] = []
        self.requests: list[bytes] = []
        self.maps: list[str] = []
        self.trailers: list[tuple[str, str]] = []  # Of each failure.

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
            context.set_trailing_metadata(self.trailers)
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
        self.script.replies = [LOST, v1.GetMapResponse(map=v1.Map(width=5)), LOST, LOST]
        self.assertEqual(self.client.get_map("yard").width, 5)
        with self.assertRaisesRegex(KeiroError, "^UNAVAILABLE: the server at 127.0.0.1"):
            self.client.get_map("yard")
        self.assertEqual(len(self.script.requests), 4)

    def test_repeats_a_change_under_one_id_of_its_own(self) -> None:
        group, wall = self.client.attach_group(GROUP), changes.block((0, 0))
        calls: dict[type[Message], Callable[[], object]] = {
            v1.CreateMapRequest: lambda: self.client.create_map("yard", ["."]),
            v1.EditMapRequest: lambda: self.client.edit_map("yard", wall),
            v1.ForkMapRequest: lambda: self.client.fork_map("level", "yard"),
            v1.DeleteMapRequest: lambda: self.client.delete_map("yard"),
            v1.TickRequest: lambda: group.tick(keiro.Tick().edit(wall)),
        }
        ids = {""}
        for kind, call in calls.items():
            self.script.replies = [LOST, LOST]
            self.assertRaisesRegex(KeiroError, "^UNAVAILABLE", call)
            first, second = (kind.FromString(each).request_id for each in self.script.requests[-2:])
            self.assertEqual(first, second)
            self.assertNotIn(first, ids)
            ids.add(first)
        self.assertEqual(self.script.maps, ["yard"] * 2 * len(calls))

    def test_never_repeats_a_tick_whose_lost_reply_would_lose_news(self) -> None:
        self.script.replies = [LOST, v1.TickResponse()]
        with self.assertRaisesRegex(KeiroError, "^UNAVAILABLE"):
            self.client.call(v1.TickRequest(group=GROUP), v1.TickResponse)

    def test_never_repeats_a_step_that_may_have_been_played(self) -> None:
        self.script.replies = [v1.GetMapResponse(), LOST, v1.StepGameResponse()]
        self.client.get_map("yard")
        with self.assertRaisesRegex(KeiroError, "^UNAVAILABLE"):
            self.client.call(v1.StepGameRequest(game=GROUP), v1.StepGameResponse)

    def test_routes_what_was_opened_as_it_routed_the_opening(self) -> None:
        mapless = "run.secret."
        requests: list[tuple[Message, str]] = [
            (v1.CloseGroupRequest(group=GROUP), "yard"),
            (v1.OpenPursuitRequest(map="yard"), "yard"),
            (v1.TickPursuitRequest(pursuit=GROUP), "yard"),
            (v1.OpenGameRequest(setup=v1.GameSetup(map="yard")), "yard"),
            (v1.StepGameRequest(game=GROUP), "yard"),
            (v1.OpenGameRequest(), ""),
            (v1.StepGameRequest(game=mapless), ""),
            (v1.OpenExplorerRequest(), ""),
            (v1.StepExplorerRequest(explorer=mapless), ""),
        ]
        for request, _ in requests:
            reply = getattr(v1, type(request).__name__.replace("Request", "Response"))
            self.script.replies = [reply()]
            self.client.call(request, reply)
        self.assertEqual(self.script.maps, [map for _, map in requests])

    def test_routes_many_tries_by_the_first(self) -> None:
        self.script.replies = [v1.TryEditsResponse(), v1.TryEditsResponse()]
        tries = [v1.TryEditRequest(name="yard"), v1.TryEditRequest(name="fen")]
        self.client.call(v1.TryEditsRequest(tries=tries), v1.TryEditsResponse)
        self.client.call(v1.TryEditsRequest(), v1.TryEditsResponse)
        self.assertEqual(self.script.maps, ["yard", ""])

    def test_retries_a_shed_call_but_not_one_over_a_limit(self) -> None:
        self.script.replies = [FULL, FULL, v1.GetMapResponse(map=v1.Map(width=5))]
        self.assertRaisesRegex(KeiroError, "^RESOURCE_EXHAUSTED", self.client.get_map, "yard")
        self.script.trailers = [("keiro-retry", "overloaded")]
        self.assertEqual(self.client.get_map("yard").width, 5)

    def test_a_tick_fetches_every_page_and_survives_a_lost_reply(self) -> None:
        self.script.replies = [LOST,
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

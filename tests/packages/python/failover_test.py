"""What a game sees when its server is killed, and comes back on the same data folder."""

import threading
import unittest

import keiro
from keiro import KeiroError, Tick, changes, v1

from server import Server

YARD = [".....",
        ".###.",
        "....."]


def trips(reply: v1.TickResponse | v1.WatchGroupResponse) -> dict[int, tuple[int, int, float]]:
    """Each session's start and goal columns, and its cost."""
    return {each.id: (each.start.x, each.goal.x, each.path.cost) for each in reply.sessions}


class FailoverTest(unittest.TestCase):
    def setUp(self) -> None:
        self.server = Server(self)
        self.client = self.enterContext(keiro.Client(self.server.address))
        self.client.create_map("yard", YARD)

    def test_a_call_waits_for_the_server_to_come_back(self) -> None:
        self.server.kill()
        later = threading.Timer(0.1, self.server.start)
        later.start()
        self.addCleanup(later.join)
        map = self.client.edit_map("yard", changes.put_obstacle("gate", (2, 0)))
        self.assertEqual(map.obstacles, 1)

    def test_a_request_applies_once_under_its_id(self) -> None:
        def send_all() -> list[bool]:
            client, wall = self.client, changes.block((0, 0))
            return [client.create_map("dock", [".."], request_id="create").repeated,
                    client.apply_edit("dock", wall, request_id="edit").repeated,
                    client.fork_map("yard", "match", request_id="fork").repeated,
                    client.delete_map("match", request_id="delete").repeated]
        self.assertEqual(send_all(), [False] * 4)
        self.server.restart()
        self.assertEqual(send_all(), [True] * 4)

    def test_a_group_is_restored_as_it_stood(self) -> None:
        group = self.client.open_group("yard")
        group.tick(Tick().place_target(8, (4, 0)).place_target(9, (3, 0))
                   .open(1, (0, 0), (4, 0), v1.Terms(within=1))
                   .follow(2, (0, 0), 8).follow(3, (0, 0), 9).follow(4, (0, 0), 8)
                   .open(5, (0, 0), (1, 0)))
        before = group.tick(Tick().move_start(1, (1, 0)).move_goal(4, (1, 0)).close(5)
                            .remove_target(9))
        self.assertRaises(KeiroError, group.tick, Tick().close(1).move_start(5, (0, 0)))
        self.server.restart()
        after = group.tick(Tick().place_target(8, (2, 0)).place_target(9, (0, 0)))
        self.assertEqual(trips(after), {1: (1, 4, 2), 2: (0, 2, 2), 3: (0, 3, 3), 4: (0, 1, 1)})
        self.assertGreater(min(each.revision for each in after.sessions), before.revision)
        self.assertEqual((group.reopenings, trips(group.tick())), (1, {}))

    def test_a_watch_reopens_its_group(self) -> None:
        group = self.client.open_group("yard")
        group.tick(Tick().open(1, (0, 0), (4, 0)))
        watch = group.watch()
        self.assertEqual(trips(next(watch)), {1: (0, 4, 4)})
        self.server.restart()
        self.client.edit_map("yard", changes.block((2, 0)))
        self.assertEqual(trips(next(watch)), {1: (0, 4, 8)})

    def test_a_watch_tells_of_a_close_that_it_missed(self) -> None:
        group = self.client.open_group("yard")
        group.tick(Tick().open(1, (0, 0), (4, 0)))
        watch = group.watch()
        next(watch)
        self.server.restart()
        group.tick(Tick().close(1))
        self.assertEqual(next(watch).closed, [1])

    def test_says_why_a_group_is_not_reopened(self) -> None:
        self.assertTrue(self.client.fork_map("yard", "match", ephemeral=True).map.ephemeral)
        mapless, closed = self.client.open_group("match"), self.client.open_group("yard")
        attached = self.client.attach_group(self.client.open_group("yard").id)
        closed.close()
        self.server.restart()
        for group, end in (mapless, "lost"), (closed, "closed"), (attached, "lost"):
            with self.assertRaises(KeiroError) as gone:
                group.tick()
            self.assertEqual((gone.exception.group_end, group.reopenings), (end, 0))

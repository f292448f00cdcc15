"""The installed package against the server at $KEIRO_SERVER."""

import os
import unittest

import keiro
from keiro import KeiroError, changes, v1

YARD = [".....",
        ".###.",
        "....."]


class ClientTest(unittest.TestCase):
    def setUp(self) -> None:
        self.client = keiro.Client(os.environ["KEIRO_SERVER"])
        self.addCleanup(self.client.close)
        self.client.create_map("yard", YARD)
        self.addCleanup(self.delete_maps)

    def delete_maps(self) -> None:
        for map in self.client.list_maps():
            self.client.delete_map(map.name)

    def test_finds_a_path_round_an_edit(self) -> None:
        map = self.client.edit_map("yard", changes.block((2, 0)))
        answer = self.client.find_path("yard", (0, 0), (4, 0))
        self.assertEqual(answer.version, map.version)
        self.assertEqual(keiro.waypoints(answer.path), [(0, 0), (0, 2), (4, 2), (4, 0)])
        self.assertEqual(keiro.next_cell(answer.path), (0, 1))

    def test_chases_through_a_generated_maze(self) -> None:
        call = self.client.call
        made = call(v1.GenerateMazeRequest(name="shaft", recipe=v1.MazeRecipe(width=9, height=1)),
                    v1.GenerateMazeResponse)
        opened = call(v1.OpenPursuitRequest(map="shaft", rules=v1.PursuitRules(chasers=1)),
                      v1.OpenPursuitResponse)
        tick = v1.TickPursuitRequest(pursuit=opened.pursuit, target=made.goal,
                                     chasers=[v1.Chaser(cell=made.start)])
        self.assertEqual(keiro.unpack(call(tick, v1.TickPursuitResponse).moves), [(2, 1)])

    def test_reads_a_stream(self) -> None:
        self.client.call(v1.GenerateMazeRequest(name="crypt", recipe=v1.MazeRecipe(width=9)),
                         v1.GenerateMazeResponse)
        walk = v1.ExploreMazeRequest(map="crypt")
        *_, last = self.client.stream(walk, v1.ExploreMazeResponse)
        self.assertEqual(last.exploration.route, last.shortest)
        self.assertGreater(last.shortest, 0)
        with self.assertRaisesRegex(KeiroError, "^NOT_FOUND"):
            next(self.client.stream(v1.WatchMapRequest(map="none"), v1.WatchMapResponse))
        self.assertRaisesRegex(TypeError, "`stream`",
                               self.client.call, walk, v1.ExploreMazeResponse)

    def test_unpacked_cells_read_as_a_list_does(self) -> None:
        for floor in (), (7,):
            places: list[keiro.Cell] = [(1, 2) + floor, (3, 4) + floor, (5, 6) + floor]
            cells = keiro.unpack(keiro.pack(places))
            self.assertEqual((len(cells), cells[1], cells[-1]), (3, places[1], places[-1]))
            self.assertEqual((cells[:0:-1], str(cells)), (places[:0:-1], str(places)))
            self.assertNotEqual(cells, places[:2])
            self.assertRaises(IndexError, lambda: cells[-4])

    def test_takes_the_cheapest_goal(self) -> None:
        goals = keiro.goals((4, 0), keiro.rectangle(0, 2, 3, 1), (4, 2))
        path = self.client.find_path("yard", (0, 0), goals).path
        self.assertEqual((path.cost, path.goal), (2, 1))
        batch = self.client.find_paths_to_any("yard", [(0, 0), (4, 1)], [(4, 0), (0, 2)])
        self.assertEqual([(path.cost, path.goal) for path in batch.paths], [(2, 1), (1, 0)])
        query = v1.Query(start=keiro.to_cell((0, 0)), goals=goals, terms=v1.Terms(max_cost=1))
        batch = self.client.find_paths_in_full("yard", [query])
        self.assertEqual(batch.paths[0].status, v1.PATH_STATUS_LIMIT_REACHED)

    def test_applies_and_undoes_each_kind_of_change(self) -> None:
        map = self.client.edit_map(
            "yard", changes.set_weight("~", 3), changes.set_terrain((1, 0), "~"),
            changes.set_weight("~", 1, "boat"), changes.put_obstacle("cart", (0, 1)),
            changes.put_link("hole", (0, 2), (4, 2), 1), changes.open((2, 1)))
        self.assertEqual([profile.name for profile in map.profiles], ["boat"])
        self.assertEqual(self.client.read_cells("yard").cells, b".~....#.#......")
        self.assertEqual([link.id for link in self.client.list_links("yard").links], ["hole"])
        map = self.client.edit_map("yard", changes.remove_profile("boat"),
                                   changes.remove_obstacle("cart"), changes.remove_link("hole"))
        self.assertEqual((len(map.profiles), map.obstacles, map.links), (0, 0, 0))

    def test_climbs_between_floors(self) -> None:
        self.client.create_map("tower", keiro.Terrain.from_rows(["..."], ["..."]))
        self.client.edit_map("tower", changes.put_link("stairs", (0, 0), (2, 0, 1), 1))
        path = self.client.find_paths("tower", [((0, 0), (1, 0, 1))]).paths[0]
        self.assertEqual(keiro.waypoints(path), [(0, 0, 0), (2, 0, 1), (1, 0, 1)])
        self.assertEqual(keiro.next_cell(path), (2, 0, 1))
        field = self.client.find_flow_field("tower", (1, 0, 1))
        self.assertEqual((field.next((0, 0)), field.link((0, 0))), ((2, 0, 1), "stairs"))

    def test_answers_in_world_coordinates(self) -> None:
        self.client.create_map("café", YARD, frame=keiro.make_frame((-64, 0), (16, 0), (0, 16)))
        one = self.client.find_world_path("café", (-60, 1), (10.5, 3)).path
        self.assertEqual(keiro.points(one), [(-56, 8), (8, 8)])
        batch = self.client.find_world_paths("café", [((-60, 1), (10.5, 3))])
        self.assertEqual(list(batch.paths), [one])

    def test_pages_a_large_map_both_ways(self) -> None:
        side = 2100
        cells = b"#" + b"." * (side * side - 2) + b"T"
        self.client.create_map("large", keiro.Terrain(side, side, cells))
        self.client.edit_map("large", changes.block((3, side - 1)))
        read = self.client.read_cells("large")
        self.assertTrue(read.cells == cells)
        self.assertEqual((read.covered.count(1), read.covered.index(1)), (1, side * (side - 1) + 3))

    def test_pages_lists(self) -> None:
        ids = [f"{number:0100}" for number in range(25_000)]
        self.client.edit_map("yard", *(changes.put_obstacle(id, (1, 1)) for id in ids))
        listed = self.client.list_obstacles("yard").obstacles
        self.assertTrue(sorted(obstacle.id for obstacle in listed) == ids)
        for number in range(256):
            self.client.create_map(f"map {number}", ["."])
        self.assertEqual(len(self.client.list_maps()), 257)

    def test_splits_what_is_over_the_servers_limit(self) -> None:
        pairs: list[tuple[keiro.Cell, keiro.Cell]] = [((0, 0), (4, 0))] * 65536
        pairs.append(((0, 0), (2, 1)))
        statuses = [path.status for path in self.client.find_paths("yard", pairs).paths]
        self.assertEqual(statuses[65535:], [v1.PATH_STATUS_FOUND, v1.PATH_STATUS_GOAL_BLOCKED])
        self.assertTrue(self.client.check_reachable("yard", pairs).statuses == statuses)
        self.assertEqual(self.client.check_sight("yard", pairs).clear[65535:], [True, False])
        costs = self.client.find_costs("yard", [(0, 0)] * 512 + [(1, 0)], [(4, 0)] * 512).costs
        self.assertEqual((len(costs), costs[0], costs[-1]), (513 * 512, 4, 3))

    def test_finds_the_nearest_open_cell(self) -> None:
        reply = self.client.find_nearest("yard", [(2, 1)], avoid=[(2, 0)])
        self.assertEqual(keiro.unpack(reply.nearest), [(2, 2)])

    def test_steers_by_a_flow_field_of_several_pages(self) -> None:
        self.client.create_map("plain", ["#" + "." * 999] * 700)
        field = self.client.find_flow_field("plain", (999, 699), costs=True)
        self.assertEqual((field.next((1, 699)), field.cost((1, 699))), ((2, 699), 998))
        self.assertEqual((field.next((999, 0)), field.next((999, 699))), ((999, 1), (999, 699)))
        self.assertEqual((field.next((0, 0)), field.cost((0, 700))), (None, None))

    def test_streams_queries(self) -> None:
        requests = [v1.StreamPathsRequest(id=x, query=v1.FindPathRequest(
            start=v1.Cell(), goals=[v1.Cell(x=x)])) for x in (3, 1)]
        replies = self.client.stream_paths("yard", requests)
        self.assertEqual([(each.id, each.answer.path.cost) for each in replies], [(3, 3), (1, 1)])
        with self.assertRaisesRegex(KeiroError, "^NOT_FOUND"):
            list(self.client.stream_paths("nowhere", requests))

    def test_makes_any_other_call(self) -> None:
        request = v1.ForkMapRequest(name="yard", new_name="match", lease_seconds=60)
        self.assertEqual(self.client.call(request, v1.ForkMapResponse).map.lease_seconds, 60)
        with self.assertRaisesRegex(TypeError, "ForkMap returns ForkMapResponse, not Map"):
            self.client.call(request, v1.Map)

    def test_errors_name_their_cause(self) -> None:
        with self.assertRaisesRegex(KeiroError, "^NOT_FOUND: .*nowhere"):
            self.client.get_map("nowhere")
        with self.assertRaises(KeiroError) as unknown:
            self.client.create_map("odd", ["..", ".?"])
        self.assertEqual(unknown.exception.cell, (1, 1))
        with self.assertRaises(KeiroError) as refused:
            self.client.edit_map("yard", changes.block(keiro.rectangle(2, 0, 1, 3)),
                                 keep_connected=[changes.connect((0, 0), (4, 0))])
        self.assertEqual(refused.exception.cut_off, 0)
        with self.assertRaisesRegex(ValueError, "row 1 has 1 cells, but the first row has 2"):
            self.client.create_map("odd", ["..", "."])
        with self.assertRaisesRegex(ValueError, r"not \(1,\)"):
            self.client.find_paths("yard", [((1,), (0, 0))])
        with self.assertRaisesRegex(KeiroError, "not a group's id"):
            self.client.attach_group("yard")

    def test_ticks_report_what_changed_since_the_last(self) -> None:
        with self.client.open_group("yard") as group:
            group.tick(keiro.Tick().open(1, (0, 0), (4, 0)).open(2, (0, 2), (4, 2)))
            self.client.edit_map("yard", changes.block((2, 0)))
            self.assertEqual([(s.id, s.path.cost) for s in group.tick().sessions], [(1, 8)])
            self.assertEqual(len(self.client.attach_group(group.id).tick().sessions), 2)
            group.tick(keiro.Tick().move_goal(2, (1, 2)))
            self.assertEqual(keiro.unpack(group.read(2, cells=True).set.cells), [(0, 2), (1, 2)])
        with self.assertRaises(KeiroError) as gone:
            group.tick()
        self.assertEqual(gone.exception.group_end, "closed")

    def test_watches_until_the_group_ends(self) -> None:
        with self.client.open_group("yard") as group:
            group.tick(keiro.Tick().open(1, (0, 0), (4, 0)))
            watch = group.watch(heartbeat=0.01)
            costs = (session.path.cost for news in watch for session in news.sessions)
            self.assertEqual(next(costs), 4)
            group.tick(keiro.Tick().edit(changes.block((2, 0))))
            self.assertEqual(next(costs), 8)
        with self.assertRaisesRegex(KeiroError, "^NOT_FOUND"):
            next(costs)

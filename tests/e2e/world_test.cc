// What a map can hold, through the library: profiles, sizes, links, floors, voxels and forks, and
// edits that keep trips connected.
#include <numbers>
#include <string>
#include <vector>

#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {
namespace {

using ::testing::ElementsAre;

using Code = absl::StatusCode;

class WorldTest : public ServerTest {
 protected:
  v1::Path Find(Cell start, Cell goal, const std::string& profile = "") const {
    return client.FindPath("m", start, goal, FromText("profile {" + profile + "}")).value().path();
  }

  v1::Map Edit(absl::Span<const v1::Change> changes) const {
    return client.EditMap("m", changes).value();
  }

  absl::Status Refusal(const v1::Change& change) const {
    return client.EditMap("m", {change}).status();
  }
};

TEST_F(WorldTest, WeightsChangeAtRunTime) {
  client.CreateMap("m", {"...."}).value();
  Edit({SetWeight('m', 3), SetTerrain({1, 0, 2, 1}, 'm')});
  EXPECT_EQ(Find({0, 0}, {3, 0}).cost(), 7);
  Edit({SetWeight('m', 0.25)});
  EXPECT_EQ(Find({0, 0}, {3, 0}).cost(), 1.5);
  for (const double weight : {0.0, -1.0, 1.0005, 1e6 + 1}) {
    EXPECT_THAT(Refusal(SetWeight('m', weight)), Fails(Code::kInvalidArgument, "weight"));
  }
}

TEST_F(WorldTest, NamedProfilesShareTheCellsAndInheritFromTheDefault) {
  client.CreateMap("m", {".WW."}).value();
  EXPECT_EQ(Edit({SetWeight('W', 2, "boat")}).profiles(0).name(), "boat");
  EXPECT_EQ(Find({0, 0}, {3, 0}).status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_EQ(Find({0, 0}, {3, 0}, "name: 'boat'").cost(), 5);
  Edit({SetWeight('.', 10)});
  EXPECT_EQ(Find({0, 0}, {3, 0}, "name: 'boat'").cost(), 14);
  EXPECT_EQ(Find({0, 0}, {3, 0}, "name: 'boat' terrains {terrain: 87 weight: 1}").cost(), 12);
  EXPECT_TRUE(client.WaitForIndexes("m", absl::Minutes(1), FromText("name: 'boat'")).ok());

  EXPECT_EQ(Edit({RemoveProfile("boat")}).profiles_size(), 0);
  EXPECT_THAT(client.FindPath("m", {0, 0}, {3, 0}, FromText("profile {name: 'boat'}")),
              Fails(Code::kNotFound, "boat"));
  EXPECT_THAT(Refusal(RemoveProfile("boat")), Fails(Code::kNotFound, "boat"));
}

TEST_F(WorldTest, RefusesABadProfile) {
  client.CreateMap("m", {"."}).value();
  for (const char* profile :
       {"moves: 5", "size: 33", "walking {height: 33}", "walking {drop: 256}", "name: 'a\\nb'"}) {
    EXPECT_THAT(Refusal(SetProfile(FromText(profile))), Fails(Code::kInvalidArgument, ""))
        << profile;
  }
  EXPECT_THAT(Refusal(SetWeight('.', 2, "\xff")), Fails(Code::kInvalidArgument, "UTF-8"));
}

TEST_F(WorldTest, AGroupEndsWithItsProfile) {
  client.CreateMap("m", {".WW."}).value();
  Edit({SetWeight('W', 2, "boat")});
  SessionGroup group = client.OpenGroup("m", {.profile = FromText("name: 'boat'")}).value();
  EXPECT_EQ(group.Tick(TickBuilder().Open(1, {0, 0}, {3, 0})).value().sessions(0).path().cost(), 5);
  Edit({SetWeight('W', 3, "boat")});
  EXPECT_EQ(group.Read(1).value().session().path().cost(), 7);
  Edit({RemoveProfile("boat")});
  EXPECT_EQ(ErrorGroupEnd(group.Read(1).status()), GroupEnd::kProfileGone);
}

TEST_F(WorldTest, ALargeUnitPassesOnlyOnceTheGapIsWideEnough) {
  client
      .CreateMap("m", {".....",  //
                       "..#.."})
      .value();
  EXPECT_EQ(Find({0, 0}, {3, 0}, "size: 2").status(), v1::PATH_STATUS_UNREACHABLE);
  Edit({Open({2, 1})});
  EXPECT_EQ(Find({0, 0}, {3, 0}, "size: 2").cost(), 3);
  EXPECT_EQ(Find({0, 0}, {4, 0}, "size: 2").status(), v1::PATH_STATUS_GOAL_BLOCKED);
}

TEST_F(WorldTest, APathSaysWhereItTakesALink) {
  client.CreateMap("m", {"..#.."}).value();
  EXPECT_EQ(Edit({PutLink("hatch", {1, 0}, {3, 0}, 0.5)}).links(), 1);
  const v1::Path path = Find({0, 0}, {4, 0});
  EXPECT_EQ(path.cost(), 2.5);
  ASSERT_EQ(path.hops_size(), 1);
  EXPECT_EQ(path.hops(0).link(), "hatch");
  EXPECT_EQ(Waypoints(path).at(path.hops(0).waypoint()), (Cell{1, 0}));
  EXPECT_EQ(Itinerary(path).Next(), (Cell{1, 0}));
  EXPECT_EQ(Itinerary(Find({1, 0}, {4, 0})).Next(), (Cell{3, 0}));
  EXPECT_EQ(Find({4, 0}, {0, 0}).status(), v1::PATH_STATUS_UNREACHABLE);

  Edit({PutLink("hatch", {1, 0}, {3, 0}, 2, {.both_ways = true})});
  EXPECT_EQ(Find({4, 0}, {0, 0}).cost(), 4);
  Edit({RemoveLink("hatch")});
  EXPECT_EQ(Find({0, 0}, {4, 0}).status(), v1::PATH_STATUS_UNREACHABLE);
}

TEST_F(WorldTest, ALinkMayBeForSomeProfilesOnly) {
  client.CreateMap("m", {".#."}).value();
  Edit({SetProfile(FromText("name: 'thief'")),
        PutLink("vent", {0, 0}, {2, 0}, 1, {.profiles = {"thief"}})});
  EXPECT_EQ(Find({0, 0}, {2, 0}).status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_EQ(Find({0, 0}, {2, 0}, "name: 'thief'").cost(), 1);
  EXPECT_THAT(Refusal(RemoveProfile("thief")), Fails(Code::kFailedPrecondition, "thief"));
}

TEST_F(WorldTest, RefusesABadLink) {
  const uint64_t version = client.CreateMap("m", {"..."}).value().map().version();
  EXPECT_THAT(Refusal(PutLink("", {0, 0}, {2, 0}, 1)), Fails(Code::kInvalidArgument, "id"));
  EXPECT_THAT(Refusal(PutLink("a", {0, 0}, {0, 0}, 1)), Fails(Code::kInvalidArgument, ""));
  EXPECT_THAT(Refusal(PutLink("a", {0, 0}, {2, 0}, 0)), Fails(Code::kInvalidArgument, ""));
  EXPECT_THAT(Refusal(PutLink("a", {0, 0}, {2, 0, 1}, 1)), Fails(Code::kOutOfRange, ""));
  EXPECT_THAT(Refusal(PutLink("a", {0, 0}, {2, 0}, 1, {.profiles = {"ghost"}})),
              Fails(Code::kNotFound, "ghost"));
  EXPECT_THAT(Refusal(PutLink("a", {0, 0}, {2, 0}, 1, {.profiles = {"\xff"}})),
              Fails(Code::kInvalidArgument, "UTF-8"));
  EXPECT_THAT(Refusal(RemoveLink("stairs")), Fails(Code::kNotFound, "stairs"));
  EXPECT_EQ(client.GetMap("m").value().version(), version);
}

TEST_F(WorldTest, ListsEveryPageOfLinks) {
  client.CreateMap("m", {std::string(200, '.')}).value();
  std::vector<v1::Change> links;
  links.reserve(30000);
  for (int i = 0; i < 30000; ++i)
    links.push_back(PutLink(std::to_string(i), {i % 100, 0}, {100 + i / 300, 0}, 1));
  const uint64_t version = Edit(links).version();
  const v1::ListLinksResponse listed = client.ListLinks("m").value();
  EXPECT_EQ(listed.links_size(), links.size());
  EXPECT_EQ(listed.version(), version);
}

TEST_F(WorldTest, OnlyLinksJoinFloors) {
  EXPECT_EQ(client.CreateFloors("m", {{"..."}, {"..T"}}).value().map().depth(), 2);
  EXPECT_EQ(Find({0, 0}, {0, 0, 1}).status(), v1::PATH_STATUS_UNREACHABLE);
  Edit({PutLink("stairs", {2, 0}, {1, 0, 1}, 4)});
  EXPECT_THAT(Waypoints(Find({0, 0}, {0, 0, 1})),
              ElementsAre(Cell{0, 0}, Cell{2, 0}, Cell{1, 0, 1}, Cell{0, 0, 1}));
  const auto batch =
      client.FindPaths("m", {{{0, 0}, {1, 0}}, {{0, 0}, {0, 0, 1}}, {{0, 0}, {2, 0}}}).value();
  EXPECT_EQ(batch.paths(1).cost(), 7);
  EXPECT_EQ(batch.paths(2).cost(), 2);

  Edit({Block({.x = 1, .depth = 2})});
  const MapCells read = client.ReadCells("m").value();
  EXPECT_EQ(read.cells, ".....T");
  EXPECT_THAT(read.covered, ElementsAre(false, true, false, false, true, false));
  EXPECT_THAT(Refusal(Block({.z = 1, .depth = 2})), Fails(Code::kOutOfRange, ""));
}

TEST_F(WorldTest, ASessionMovesBetweenFloors) {
  client.CreateFloors("m", {{"..."}, {"..."}}).value();
  SessionGroup group = client.OpenGroup("m").value();
  const auto cost = [&](const TickBuilder& tick) {
    return group.Tick(tick).value().sessions(0).path().cost();
  };
  EXPECT_EQ(
      cost(TickBuilder().Edit(PutLink("stairs", {0, 0}, {0, 0, 1}, 4)).Open(1, {1, 0}, {2, 0, 1})),
      7);
  EXPECT_EQ(cost(TickBuilder().MoveStart(1, {0, 0, 1})), 2);
}

TEST_F(WorldTest, RefusesFloorsThatDiffer) {
  EXPECT_THAT(client.CreateFloors("m", {{".."}, {"..", ".."}}),
              Fails(Code::kInvalidArgument, "floor 1 has 2 rows"));
  EXPECT_THAT(client.CreateFloors("m", {{".."}, {"."}}),
              Fails(Code::kInvalidArgument, "row 0 of floor 1 has 1 cells"));
  EXPECT_EQ(ErrorCell(client.CreateFloors("m", {{".."}, {".~"}}).status()), (Cell{1, 0, 1}));
  EXPECT_THAT(client.CreateMap("m", Terrain{1, 1, "..", 3}), Fails(Code::kInvalidArgument, ""));
}

TEST_F(WorldTest, AFlyerMovesAmongVoxels) {
  client.CreateMap("m", Terrain{3, 3, std::string(27, '.'), 3}, {.profile = FromText("moves: 26")})
      .value();
  const v1::Path path = Find({0, 0, 0}, {2, 2, 2});
  EXPECT_NEAR(path.cost(), 2 * std::numbers::sqrt3, 1e-5);
  EXPECT_EQ(Itinerary(path).Next(), (Cell{1, 1, 1}));
  EXPECT_EQ(Find({0, 0, 0}, {2, 2, 2}, "moves: 6").cost(), 6);
}

TEST_F(WorldTest, AWalkerNeedsGroundAndHeadroomAndClimbsOnlySoFar) {
  client.CreateFloors("m", {{".#"}, {".#"}, {".."}}).value();
  const Cell foot{0, 0, 0};
  const Cell ledge{1, 0, 2};
  EXPECT_EQ(Itinerary(Find(foot, ledge, "walking {step_up: 2}")).Next(), ledge);
  EXPECT_EQ(Find(foot, ledge, "walking {step_up: 1}").status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_EQ(Find(ledge, foot, "walking {step_up: 2}").status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_EQ(Find(ledge, foot, "walking {drop: 2}").status(), v1::PATH_STATUS_FOUND);
  EXPECT_EQ(Find(foot, ledge, "walking {height: 2 step_up: 2}").status(),
            v1::PATH_STATUS_GOAL_BLOCKED);
  EXPECT_EQ(Find({0, 0, 1}, foot, "walking {drop: 2}").status(), v1::PATH_STATUS_START_BLOCKED);
}

TEST_F(WorldTest, AForkAndItsParentGoTheirOwnWays) {
  CreateTown();
  client.EditMap("town", {PutLink("tunnel", {0, 0}, {8, 0}, 20)}).value();
  EXPECT_EQ(client.ForkMap("town", "m").value().links(), 1);
  Edit({Block({4, 2})});
  EXPECT_LT(client.FindPath("town", {0, 0}, {8, 0}).value().path().cost(), 20);
  ASSERT_TRUE(client.DeleteMap("town").ok());
  EXPECT_EQ(Find({0, 0}, {8, 0}).cost(), 20);
}

TEST_F(WorldTest, AForkIsDeletedWhenItsLeaseRunsOut) {
  CreateTown();
  EXPECT_EQ(client.ForkMap("town", "long", 3600).value().lease_seconds(), 3600);
  EXPECT_EQ(client.RenewLease("long").value().name(), "long");
  client.ForkMap("town", "short", 1).value();
  ASSERT_TRUE(Eventually([&] { return client.ListMaps().value().size() <= 2; }));
  EXPECT_THAT(client.RenewLease("short"), Fails(Code::kNotFound, "short"));
}

TEST_F(WorldTest, RefusesABadFork) {
  CreateTown();
  EXPECT_THAT(client.ForkMap("atlantis", "m"), Fails(Code::kNotFound, "atlantis"));
  EXPECT_THAT(client.ForkMap("town", "town"), Fails(Code::kAlreadyExists, "town"));
  EXPECT_THAT(client.ForkMap("town", ""), Fails(Code::kInvalidArgument, "name"));
  EXPECT_THAT(client.ForkMap("town", "\xff"), Fails(Code::kInvalidArgument, "UTF-8"));
  EXPECT_THAT(client.ForkMap("town", "m", 2'592'001), Fails(Code::kInvalidArgument, "lease"));
  EXPECT_THAT(client.RenewLease("town"), Fails(Code::kFailedPrecondition, "lease"));
  EXPECT_EQ(client.ListMaps().value().size(), 1);
}

class KeepConnectedTest : public ServerTest {
 protected:
  const uint64_t version = CreateTown().version();
  // The second crosses the town's wall.
  const std::vector<v1::Connection> trips = {Connect({0, 0}, {.cells = {{3, 0}}}),
                                             Connect({0, 2}, {.areas = {{8, 0, 1, 4}}})};
};

TEST_F(KeepConnectedTest, TryingAnEditChangesNothing) {
  const v1::TryEditResponse sealed = client.TryEdit("town", {Block({4, 2})}, trips).value();
  EXPECT_FALSE(sealed.connected());
  EXPECT_EQ(sealed.paths(0).cost(), 3);
  EXPECT_EQ(sealed.paths(1).status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_TRUE(client.TryEdit("town", {Block({0, 3})}, trips).value().connected());
  EXPECT_EQ(client.GetMap("town").value().version(), version);
}

TEST_F(KeepConnectedTest, ManyTriesAreEachByThemselvesOnTheirOwnMaps) {
  client.ForkMap("town", "breached").value();
  const uint64_t breached = client.EditMap("breached", {Open({4, 0})}).value().version();
  const auto answers =
      client
          .TryEdits({Try("town", {Block({4, 2})}, trips), Try("atlantis", {Block({4, 2})}, trips),
                     Try("town", {SetTerrain({0, 3}, '\xFF')}, trips),
                     Try("town", {Block({0, 3})}, trips), Try("breached", {Block({4, 2})}, trips)})
          .value();
  ASSERT_EQ(answers.size(), 5);
  EXPECT_FALSE(answers[0].value().connected());
  EXPECT_THAT(answers[1], Fails(Code::kNotFound, "atlantis"));
  EXPECT_THAT(answers[2], Fails(Code::kInvalidArgument, "terrain"));
  EXPECT_TRUE(answers[3].value().connected());
  EXPECT_TRUE(answers[4].value().connected());
  EXPECT_EQ(answers[4].value().version(), breached);
  EXPECT_TRUE(client.TryEdits({}).value().empty());

  std::vector many(4096, Try("town", {Block({4, 2})}, trips));
  EXPECT_EQ(client.TryEdits(many).value().back().value().paths_size(), 2);
  many.emplace_back();
  EXPECT_THAT(client.TryEdits(many), Fails(Code::kInvalidArgument, "4096"));
}

TEST_F(KeepConnectedTest, ARefusedEditNamesTheTripThatItWouldCutOff) {
  const absl::Status refusal =
      client.EditMap("town", {Block({4, 2})}, {.keep_connected = trips}).status();
  EXPECT_THAT(refusal, Fails(Code::kFailedPrecondition, ""));
  EXPECT_EQ(ErrorCutOff(refusal), 1);
  EXPECT_EQ(ErrorCutOff(client.RenewLease("town").status()), std::nullopt);
  const EditOptions options{.if_version = version, .keep_connected = trips};
  EXPECT_EQ(client.EditMap("town", {Block({0, 3})}, options).value().version(), version + 1);
}

TEST_F(KeepConnectedTest, ARefusedTickChangesNothing) {
  SessionGroup group = client.OpenGroup("town").value();
  TickBuilder tick;
  tick.Edit(Block({4, 2})).KeepConnected(trips[1]).Open(1, {0, 0}, {1, 0});
  EXPECT_EQ(ErrorCutOff(group.Tick(tick).status()), 0);
  const v1::TickResponse after = group.Tick().value();
  EXPECT_EQ(after.version(), version);
  EXPECT_EQ(after.sessions_size(), 0);
}

TEST_F(KeepConnectedTest, HasLimits) {
  const std::vector<v1::Connection> many(1025, trips[0]);
  EXPECT_THAT(client.TryEdit("town", {Block({4, 2})}, many), Fails(Code::kInvalidArgument, "1024"));
  EXPECT_THAT(client.EditMap("town", {Block({4, 2})}, {.keep_connected = many}),
              Fails(Code::kInvalidArgument, "1024"));
  EXPECT_THAT(client.TryEdit("town", {Block({4, 2})}, {}), Fails(Code::kInvalidArgument, ""));
  EXPECT_THAT(client.TryEdit("town", {Block({4, 2})}, {Connect({0, 0}, {})}),
              Fails(Code::kInvalidArgument, "goal"));
  EXPECT_THAT(client.TryEdit("town", {Block({9, 2})}, trips), Fails(Code::kOutOfRange, ""));
}

}  // namespace
}  // namespace keiro::e2e

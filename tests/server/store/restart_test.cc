// What a world still has after a restart.

#include <chrono>
#include <optional>
#include <string>

#include "tests/server/support/stored_test.h"
#include "tests/server/support/trial.h"
#include "tests/support/patience.h"

namespace keiro::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::Optional;

using Restarting = StoredTest;

TEST_F(Restarting, KeepsAnyMapAndItsForksAtTheirVersions) {
  std::map<std::string, world::Version> expected;
  ForEachTrial(40, [&](Trial& trial) {
    const std::string name = std::to_string(expected.size());
    world::LiveMap* map = world->Create(name, trial.map()).value().map.get();
    for (int edit = 0; edit < 8; ++edit) {
      if (edit == 4) map = world->Fork(name, name + "-fork").value().get();
      expected.insert_or_assign(map->name(), map->Edit(trial.EditAtRandom()).value());
    }
  });
  Restart();
  ASSERT_EQ(Names().size(), expected.size());
  route::Searcher searcher;
  Dice dice(1);
  for (const auto& [name, version] : expected) {
    EXPECT_EQ(Named(name).Latest().number, version.number);
    EXPECT_EQ(Contents(Named(name).Latest().map), Contents(version.map)) << name;
    // A fork is searched with the indexes of the map that it came from.
    const world::Snapshot snapshot = Named(name).Read();
    const route::View plain(version.map, version.map.profile(), {});
    const grid::Shape& shape = version.map.shape();
    for (int trip = 0; trip < 10; ++trip) {
      const route::Query query = {shape.CellOf(dice.VoxelIn(shape)),
                                  shape.CellOf(dice.VoxelIn(shape))};
      const route::Answer answer = searcher.FindPath(snapshot.view(), query);
      const route::Answer right = searcher.FindPath(plain, query);
      EXPECT_EQ(answer.status, right.status);
      EXPECT_EQ(answer.cost, right.cost);
    }
  }
}

TEST_F(Restarting, KeepsDeletionsAndReplacements) {
  for (const char* name : {"gone", "town"}) ASSERT_TRUE(world->Create(name, MapOf({"..."})).ok());
  ASSERT_TRUE(Named("town").Edit(BlockAt(1)).ok());
  ASSERT_TRUE(world->Fork("gone", "orphan").ok());
  ASSERT_TRUE(world->Delete("gone").ok());
  ASSERT_TRUE(world->Create("town", MapOf({"...#"}), {.replace = true, .inherit = true}).ok());
  EXPECT_TRUE(Eventually([&] { return Count("SELECT count(*) FROM keiro_terrains") == 2; }));
  Restart();
  EXPECT_THAT(Names(), ElementsAre("orphan", "town"));
  EXPECT_THAT(Drawn("orphan"), ElementsAre("..."));
  EXPECT_THAT(Drawn("town"), ElementsAre(".X.#"));
  EXPECT_TRUE(world->Create("town", MapOf({"...#"}))->unchanged);
}

TEST_F(Restarting, ForgetsWhatIsEphemeral) {
  for (const char* name : {"town", "was"}) ASSERT_TRUE(world->Create(name, MapOf({".."})).ok());
  const int64_t commits = Count("SELECT count FROM keiro_commits");
  ASSERT_TRUE(world->Create("match", MapOf({".."}), {.ephemeral = true}).ok());
  ASSERT_TRUE(world->Fork("town", "round", {.ephemeral = true}).ok());
  EXPECT_TRUE(world->Fork("match", "rematch").value()->birth().ephemeral);
  ASSERT_TRUE(Named("round").Edit(BlockAt(0)).ok());
  EXPECT_EQ(Count("SELECT count FROM keiro_commits"), commits);

  EXPECT_TRUE(Fails(world->Create("was", MapOf({".."}), {.ephemeral = true}),
                    StatusCode::kAlreadyExists, "is not ephemeral"));
  ASSERT_TRUE(world->Create("was", MapOf({".."}), {.replace = true, .ephemeral = true}).ok());
  ASSERT_TRUE(world->Create("match", MapOf({".."}), {.replace = true}).ok());
  Restart();
  EXPECT_THAT(Names(), ElementsAre("match", "town"));
}

TEST_F(Restarting, KeepsLeasesAndWhatTheyEnded) {
  ASSERT_TRUE(world->Create("town", MapOf({".."})).ok());
  ASSERT_TRUE(world->Fork("town", "long", {std::chrono::hours(1)}).ok());
  ASSERT_TRUE(world->Fork("town", "short", {std::chrono::milliseconds(1)}).ok());
  EXPECT_TRUE(Eventually([&] { return !world->Find("short").ok(); }));
  Restart();
  EXPECT_THAT(Names(), ElementsAre("long", "town"));
  EXPECT_EQ(Named("long").birth().lease, std::chrono::hours(1));
  EXPECT_EQ(world->Create("long", MapOf({".."}), {.replace = true})->map->birth().lease,
            std::nullopt);
}

TEST_F(Restarting, ReplaysAShortLogAndStillKnowsOldRequests) {
  ASSERT_TRUE(world->Create("town", MapOf({std::string(64, '.')})).ok());
  const store::Request request = {"first", 1};
  const uint64_t first = Named("town").Edit(BlockAt(63), {.request = request})->number;
  for (int edit = 0; edit < 300; ++edit) {
    const grid::Obstacle cart = {"cart", {{edit % 60, 0}, {1, 1}}};
    ASSERT_TRUE(Named("town").Edit(Changes(8, grid::PutObstacle{cart})).ok());
  }
  EXPECT_TRUE(Eventually([&] { return Count("SELECT count(*) FROM keiro_records") <= 130; }));
  const world::Version last = Named("town").Latest();
  Restart();
  const auto again = [&] { return Named("town").Edit(BlockAt(63), {.request = request}).status(); };
  EXPECT_THAT(world->Once("town", request, again).value(), Optional(first));
  EXPECT_EQ(Named("town").Latest().number, last.number);
  EXPECT_EQ(Contents(Named("town").Latest().map), Contents(last.map));
}

TEST_F(Restarting, FollowsLinksInItsPath) {
  std::filesystem::create_directories(scratch / "deep" / "er");
  std::filesystem::create_directory_symlink(scratch / "deep" / "er", scratch / "link");
  data = scratch / "link" / ".." / "data";
  Restart();
  EXPECT_TRUE(exists(scratch / "deep" / "data" / "keiro.db-wal"));
}

TEST_F(Restarting, NeedsTheFolderToItself) {
  EXPECT_TRUE(Fails(world::World::Open(Folder(data)), StatusCode::kFailedPrecondition, data));
}

}  // namespace
}  // namespace keiro::test

#include "server/world/world.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/server/support/scene.h"

namespace keiro::world {
namespace {

using absl::StatusCode;
using test::DrawingOf;
using test::Fails;
using test::MapOf;
using testing::ElementsAre;

const std::vector<grid::Change> kBlockFirstCell = {grid::Block{}};

TEST(World, LoadingTheSameContentAgainKeepsTheEdits) {
  World world;
  const auto map = world.Create("town", MapOf({"..."}))->map;
  const uint64_t version = map->Edit(kBlockFirstCell)->number;
  for (const bool replace : {false, true}) {
    const World::Created again = world.Create("town", MapOf({"..."}), {replace}).value();
    EXPECT_TRUE(again.unchanged);
    EXPECT_EQ(again.map->Latest().number, version);
  }
}

TEST(World, OtherContentNeedsReplace) {
  World world;
  const auto old = world.Create("town", MapOf({"..."}))->map;
  const grid::Profile four = test::ProfileOf(grid::StepRule::kStraightOnly);
  for (const grid::Map& other : {MapOf({"..#"}), MapOf({".", ".", "."}), MapOf({"..."}, four)}) {
    EXPECT_TRUE(Fails(world.Create("town", other), StatusCode::kAlreadyExists, "replace"));
  }
  ASSERT_TRUE(world.Create("town", MapOf({"..#"}), {.replace = true}).ok());
  EXPECT_THAT(DrawingOf(world.Find("town").value()->Latest().map), ElementsAre("..#"));
  EXPECT_TRUE(Fails(old->Edit(kBlockFirstCell), StatusCode::kAborted, "replaced"));
}

TEST(World, NeverReusesAVersion) {
  uint64_t last = 0;
  for (int run = 0; run < 3; ++run) {
    World world;
    for (int life = 0; life < 3; ++life) {
      const auto map = world.Create("town", MapOf({".."}))->map;
      EXPECT_GT(map->Latest().number, last);
      last = map->Edit(kBlockFirstCell)->number;
      ASSERT_TRUE(world.Delete("town").ok());
    }
  }
  EXPECT_LT(last, uint64_t{1} << 53);
}

TEST(World, ListsInOrderOfNameFromAnyPlace) {
  World world;
  for (const char* name : {"c", "a", "d", "b"}) ASSERT_TRUE(world.Create(name, MapOf({"."})).ok());
  std::vector<std::string> names;
  const auto visit = [&](const Summary& map) {
    names.push_back(map.name);
    return true;
  };
  ASSERT_TRUE(world.Browse("a", 2, visit).ok());
  EXPECT_THAT(names, ElementsAre("b", "c"));
}

TEST(World, RefusesNamesThatAreNotSafeToQuote) {
  World world;
  for (const std::string& name : {std::string(), std::string("a\nb"), std::string(129, 'a')}) {
    EXPECT_TRUE(Fails(world.Create(name, MapOf({"."})), StatusCode::kInvalidArgument, "name"));
  }
  EXPECT_TRUE(world.Create("町 1/b", MapOf({"."})).ok());
  EXPECT_TRUE(Fails(world.Delete("town"), StatusCode::kNotFound, "no map \"town\""));
}

TEST(LiveMap, AnEditCanRequireAVersion) {
  World world;
  const auto map = world.Create("town", MapOf({".."}))->map;
  const uint64_t first = map->Latest().number;
  EXPECT_EQ(map->Edit(kBlockFirstCell, {first})->number, first + 1);
  EXPECT_TRUE(Fails(map->Edit(kBlockFirstCell, {first}), StatusCode::kAborted,
                    "not " + std::to_string(first)));
  EXPECT_EQ(map->Latest().number, first + 1);
}

TEST(LiveMap, RecallsOnlyTheVersionsThatAreRecentOrWereKept) {
  World world;
  const auto map = world.Create("town", MapOf({".."}))->map;
  const Version first = map->Latest();
  map->Keep(first);
  const uint64_t second = map->Edit(kBlockFirstCell)->number;
  for (size_t edit = 0; edit <= RecentVersions::kMostKept; ++edit) {
    ASSERT_TRUE(map->Recall(second).ok());
    ASSERT_TRUE(map->Edit(kBlockFirstCell).ok());
  }
  EXPECT_THAT(DrawingOf(map->Recall(first.number)->map), ElementsAre(".."));
  EXPECT_THAT(DrawingOf(map->Recall(0)->map), ElementsAre("X."));
  EXPECT_TRUE(Fails(map->Recall(second), StatusCode::kAborted, "read it again"));
}

TEST(Snapshot, OutlivesEditsAndTheMapItself) {
  World world;
  auto map = world.Create("town", MapOf({".."}))->map;
  const Snapshot before = map->Read();
  ASSERT_TRUE(map->Edit(kBlockFirstCell).ok());
  const Snapshot after = map->Read();
  map.reset();
  ASSERT_TRUE(world.Delete("town").ok());
  route::Searcher searcher;
  EXPECT_EQ(searcher.FindPath(before.view(), {{0, 0}, {1, 0}}).status, route::PathStatus::kFound);
  EXPECT_EQ(searcher.FindPath(after.view(), {{0, 0}, {1, 0}}).status,
            route::PathStatus::kStartBlocked);
}

}  // namespace
}  // namespace keiro::world

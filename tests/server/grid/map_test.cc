#include "server/grid/map.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <string>
#include <vector>

#include "tests/server/support/scene.h"

namespace keiro::grid {
namespace {

using absl::StatusCode;
using test::Changes;
using test::DrawingOf;
using test::Fails;
using test::MapOf;
using testing::ElementsAre;

TEST(Map, RefusesSizesPastItsLimits) {
  EXPECT_TRUE(Fails(ToShape(0, 5, 1), StatusCode::kInvalidArgument, "cannot be 0x5"));
  EXPECT_TRUE(Fails(ToShape(65'536, 1, 1), StatusCode::kInvalidArgument, "65535"));
  EXPECT_TRUE(Fails(ToShape(20'000, 20'000, 1), StatusCode::kInvalidArgument, "134217728"));
  EXPECT_TRUE(Fails(Map::Create({2, 2}, "...", Profile::Standard()), StatusCode::kInvalidArgument,
                    "has 4 cells, but 3 were given"));
}

TEST(Map, NeverGuessesAnUnknownTerrain) {
  const absl::StatusOr<Map> map = Map::Create({3, 2}, "....x.", Profile::Standard());
  EXPECT_TRUE(Fails(map, StatusCode::kInvalidArgument, "terrain \"x\" (120) at cell 1,1"));
  EXPECT_EQ(map.status().GetPayload(kCellPayload), "1,1");
  EXPECT_TRUE(Fails(MapOf({".."}).Edit(Changes{SetTerrain{{}, 7}}), StatusCode::kInvalidArgument,
                    "terrain 7"));
}

TEST(Map, AnEditLeavesTheOldVersionAlone) {
  const Map first = MapOf({"...", "..."});
  const Map second = first.Edit(Changes{SetTerrain{{{1, 0}, {2, 2}}, 'T'}}).value();
  const Map third = second.Edit(Changes{Block{{{0, 1}}}}).value();
  EXPECT_THAT(DrawingOf(first), ElementsAre("...", "..."));
  EXPECT_THAT(DrawingOf(second), ElementsAre(".TT", ".TT"));
  EXPECT_THAT(DrawingOf(third), ElementsAre(".TT", "XTT"));
}

TEST(Map, RemovingAnObstacleUncoversWhatWasBeneath) {
  const Map both = MapOf({".#S.."})
                       .Edit(Changes{PutObstacle{{"barn", {{0, 0}, {4, 1}}}},
                                     PutObstacle{{"shed", {{3, 0}, {2, 1}}}}})
                       .value();
  EXPECT_THAT(DrawingOf(both), ElementsAre("XXXXX"));
  const Map shed = both.Edit(Changes{RemoveObstacle{"barn"}}).value();
  EXPECT_THAT(DrawingOf(shed), ElementsAre(".#SXX"));
  EXPECT_EQ(shed.obstacles().size(), 1);
  EXPECT_EQ(both.obstacles().size(), 2);
}

TEST(Map, PuttingAnObstacleAgainMovesIt) {
  const Map map =
      MapOf({"..."})
          .Edit(Changes{PutObstacle{{"cart", {{0, 0}}}}, PutObstacle{{"cart", {{2, 0}}}}})
          .value();
  EXPECT_THAT(DrawingOf(map), ElementsAre("..X"));
}

TEST(Map, OpenClearsBlocksAndWallsButNotObstaclesOrOpenTerrain) {
  const Rectangle all = {{0, 0}, {4, 1}};
  const Map map =
      MapOf({"S#.."})
          .Edit(Changes{Block{all}, Block{all}, PutObstacle{{"door", {{3, 0}}}}, Open{all}})
          .value();
  EXPECT_THAT(DrawingOf(map), ElementsAre("S..X"));
}

TEST(Map, NamesWhatIsWrongWithAChange) {
  const Map map = MapOf({"...", "..."});
  const auto edit = [&](const Change& change) { return map.Edit(Changes{Block{}, change}); };
  EXPECT_TRUE(
      Fails(edit(Block{{{3, 0}}}), StatusCode::kOutOfRange, "cell 3,0 is not within the 3x2 map"));
  EXPECT_TRUE(Fails(edit(Open{{{0, -1}}}), StatusCode::kOutOfRange, "cell 0,-1"));
  EXPECT_TRUE(Fails(edit(Block{{{1, 1}, {std::numeric_limits<int>::max(), 1}}}),
                    StatusCode::kOutOfRange, "rectangle at 1,1"));
  EXPECT_TRUE(Fails(edit(Block{{{1, 1}, {0, 1}}}), StatusCode::kInvalidArgument, "empty"));
  EXPECT_TRUE(Fails(edit(RemoveObstacle{"barn"}), StatusCode::kNotFound, "no obstacle \"barn\""));
  EXPECT_THAT(DrawingOf(map), ElementsAre("...", "..."));
}

TEST(Map, RefusesEditsPastItsLimits) {
  const Map map = MapOf(test::Drawing(1024, std::string(1024, '.')));
  EXPECT_TRUE(Fails(map.Edit(Changes(33, Block{{{}, map.extent()}})), StatusCode::kInvalidArgument,
                    "more than 33554432 cells"));
  Changes heap;
  for (int id = 0; id <= 65'535; ++id) heap.emplace_back(PutObstacle{{std::to_string(id), {}}});
  EXPECT_TRUE(Fails(map.Edit(heap), StatusCode::kResourceExhausted, "more than 65535 obstacles"));
}

TEST(Map, EditsThroughSeveralFloors) {
  const Map map = MapOf({"..", "", "..", "", ".."});
  EXPECT_THAT(DrawingOf(map.Edit(Changes{Block{{{1, 0}, {}, 1, 2}}}).value()),
              ElementsAre("..", "", ".X", "", ".X"));
  EXPECT_TRUE(Fails(map.Edit(Changes{Block{{{}, {}, 2, 2}}}), StatusCode::kOutOfRange,
                    "1x1x2 rectangle at 0,0,2 is not within the 2x1x3 map"));
  EXPECT_TRUE(Fails(map.Edit(Changes{Block{{{0, 8}}}}), StatusCode::kOutOfRange, "cell 0,8"));
  EXPECT_TRUE(
      Fails(map.Edit(Changes{Block{{{}, {}, 0, 0}}}), StatusCode::kInvalidArgument, "empty"));
  EXPECT_TRUE(Fails(ToShape(60'000, 1, 2000), StatusCode::kInvalidArgument, "shortest side"));
}

TEST(Map, NamesWhatIsWrongWithALinkOrAProfile) {
  const Map map =
      MapOf({"..."})
          .Edit(Changes{test::Setting({"boat"}), PutLink{{"ferry", {}, {2}, 1, true, {"boat"}}}})
          .value();
  const auto edit = [&](const Change& change) { return map.Edit(Changes{change}); };
  EXPECT_TRUE(Fails(edit(PutLink{{"a", {}, {0, 0, 1}}}), StatusCode::kOutOfRange, "cell 0,0,1"));
  EXPECT_TRUE(Fails(edit(PutLink{{"a", {1}, {1}}}), StatusCode::kInvalidArgument, "to itself"));
  EXPECT_TRUE(Fails(edit(PutLink{{"a", {}, {1}, 1, true, {"tank"}}}), StatusCode::kNotFound,
                    "no profile \"tank\"; it has default, boat"));
  EXPECT_TRUE(Fails(edit(RemoveLink{"a"}), StatusCode::kNotFound, "no link \"a\""));
  EXPECT_TRUE(Fails(edit(RemoveProfile{"tank"}), StatusCode::kNotFound, "no profile \"tank\""));
  EXPECT_TRUE(Fails(edit(RemoveProfile{"default"}), StatusCode::kInvalidArgument, "cannot be"));
  EXPECT_TRUE(Fails(edit(RemoveProfile{"boat"}), StatusCode::kFailedPrecondition, "\"ferry\""));
  EXPECT_TRUE(map.Edit(Changes{RemoveLink{"ferry"}, RemoveProfile{"boat"}}).ok());
  EXPECT_EQ(map.named_profiles().size(), 1);
}

TEST(Map, LimitsItsLinksAndProfiles) {
  Changes changes;
  for (size_t id = 0; id < kMaxLinks; ++id)
    changes.emplace_back(PutLink{{std::to_string(id), {}, {1}}});
  for (size_t id = 0; id < kMaxProfiles; ++id)
    changes.push_back(test::Setting({std::to_string(id)}));
  const Map full = MapOf({".."}).Edit(changes).value();
  EXPECT_TRUE(full.Edit(Changes{PutLink{{"0", {1}, {}}}, test::Setting({"0", 4})}).ok());
  EXPECT_TRUE(Fails(full.Edit(Changes{PutLink{{"a", {}, {1}}}}), StatusCode::kResourceExhausted,
                    "65536 links"));
  EXPECT_TRUE(Fails(full.Edit(Changes{test::Setting({"a"})}), StatusCode::kResourceExhausted,
                    "32 named profiles"));
}

TEST(Map, RefusesAnyEditAfterWhichACostCouldOverflow) {
  const Map map = MapOf(test::Drawing(2000, std::string(2000, 'X')),
                        test::Weighing({{'X', 1e6}, {'r', 0.001}}));
  Overrides odd = {"odd"};
  odd.weights['.'] = 1;
  for (const Changes& changes :
       {Changes{SetTerrain{{}, 'r'}}, Changes{SetTerrain{{}, '.'}, PutLink{{"a", {}, {1}, 1}}},
        Changes{SetTerrain{{}, '.'}, test::Setting(odd)}}) {
    EXPECT_TRUE(Fails(map.Edit(changes), StatusCode::kInvalidArgument, "overflow"));
  }
  EXPECT_TRUE(map.Edit(Changes{SetTerrain{{}, '.'}}).ok());
}

TEST(Map, VersionsDifferOnlyInTheTilesThatWereEdited) {
  const Map first =
      MapOf(test::Drawing(200, std::string(300, '.'))).Edit(Changes{Block{{{5, 5}}}}).value();
  const Map second = first.Edit(Changes{Block{{{295, 100}, {2, 1}}}}).value();
  std::vector<Cell> tiles;
  first.ForEachChangedTile(second, [&](Cell origin) { tiles.push_back(origin); });
  EXPECT_THAT(tiles, ElementsAre(Cell{288, 96}, Cell{296, 96}));
}

}  // namespace
}  // namespace keiro::grid

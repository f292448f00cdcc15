#include "client/cli/drawing.h"

#include "gtest/gtest.h"

namespace keiro::cli {
namespace {

MapCells MapOf(uint32_t width, const std::string& cells) {
  MapCells map{{}, cells, std::vector<bool>(cells.size())};
  map.map.set_width(width);
  return map;
}

TEST(DrawRoute, JoinsTheWaypoints) {
  MapCells map = MapOf(5,
                       "....#"
                       "....."
                       "T....");
  map.covered[3] = true;
  EXPECT_EQ(DrawRoute(map, {{0, 0}, {4, 2}}, {{0, 0}, {2, 2}, {4, 2}}, false),
            "A..X#\n"
            ".*...\n"
            "T.**B\n");
}

TEST(DrawRoute, ShowsASetBeneathTheRouteAndItsChokePointsAbove) {
  v1::PathSet set;
  for (const int xy : {1, 0, 0, 1, 1, 1}) set.mutable_cells()->add_xy(xy);
  for (const int xy : {0, 0, 1, 1, 2, 1}) set.mutable_choke_points()->add_xy(xy);
  EXPECT_EQ(DrawRoute(MapOf(3, "..#..."), {{0, 0}, {2, 1}}, {{0, 0}, {0, 1}, {2, 1}}, false, set),
            "A+#\n"
            "*!B\n");
}

TEST(DrawRoute, LeavesOutEndsThatAreOffTheMap) {
  EXPECT_EQ(DrawRoute(MapOf(2, "...."), {{2, 0}, {-1, 1}}, {}, false), "..\n..\n");
  EXPECT_EQ(DrawRoute(MapOf(2, "...."), {{0, -1}, {0, 2}}, {}, false), "..\n..\n");
}

TEST(DrawRoute, SendsNoControlCharacterButItsOwnColours) {
  EXPECT_EQ(DrawRoute(MapOf(3, ".\x1b\xff"), {{0, 0}, {0, 0}}, {}, true), "\x1b[1;32mB\x1b[0m??\n");
}

}  // namespace
}  // namespace keiro::cli

#include "client/cli/drawing.h"

#include "gtest/gtest.h"

namespace keiro::cli {
namespace {

MapCells MapOf(uint32_t width, const std::string& cells, uint32_t depth = 1) {
  MapCells map{{}, cells, std::vector<bool>(cells.size())};
  map.map.set_width(width);
  map.map.set_height(static_cast<uint32_t>(cells.size() / width / depth));
  map.map.set_depth(depth);
  return map;
}

v1::Path PathThrough(absl::Span<const Cell> waypoints) {
  v1::Path path;
  Pack(waypoints, *path.mutable_waypoints());
  return path;
}

// A route from the first of its waypoints to the last.
std::string Drawn(const MapCells& map, const v1::Path& path, Screen screen = {},
                  const v1::PathSet& set = {}) {
  Canvas canvas(map, screen);
  const std::vector<Cell> waypoints = Waypoints(path);
  MarkRoute(waypoints.front(), {.cells = {waypoints.back()}}, path, canvas, set);
  return canvas.Draw();
}

TEST(MarkRoute, JoinsTheWaypoints) {
  MapCells map = MapOf(5,
                       "....#"
                       "....."
                       "T....");
  map.covered[3] = true;
  EXPECT_EQ(Drawn(map, PathThrough({{0, 0}, {2, 2}, {4, 2}})),
            "A..X#\n"
            ".*...\n"
            "T.**B\n");
}

TEST(MarkRoute, FollowsALineAtAnyAngle) {
  EXPECT_EQ(Drawn(MapOf(6, std::string(12, '.')), PathThrough({{0, 0}, {5, 1}})),
            "A**...\n"
            "...**B\n");
}

TEST(MarkRoute, DrawsNoLineAlongALink) {
  v1::Path path = PathThrough({{0, 0}, {2, 0}, {5, 0}, {7, 0}});
  path.add_hops()->set_waypoint(1);
  EXPECT_EQ(Drawn(MapOf(8, "...##..."), path), "A*>##<*B\n");
}

TEST(MarkRoute, ShowsASetBeneathTheRouteAndItsChokePointsAbove) {
  v1::PathSet set;
  Pack({{1, 0}, {0, 1}, {1, 1}}, *set.mutable_cells());
  Pack({{0, 0}, {1, 1}, {2, 1}}, *set.mutable_choke_points());
  EXPECT_EQ(Drawn(MapOf(3, "..#..."), PathThrough({{0, 0}, {0, 1}, {2, 1}}), {}, set),
            "A+#\n"
            "*!B\n");
}

TEST(Canvas, DrawsTheMarkedFloorsSideBySideIfTheyFit) {
  const MapCells map = MapOf(4, "..##..##........", 4);
  const v1::Path climb = PathThrough({{0, 0, 0}, {1, 0, 0}, {2, 0, 2}, {3, 0, 2}});
  EXPECT_EQ(Drawn(map, climb),
            "z=0   z=2\n"
            "A*##  ..*B\n");
  EXPECT_EQ(Drawn(map, climb, {.columns = 9}), "z=0\nA*##\nz=2\n..*B\n");
  EXPECT_EQ(Drawn(map, climb, {.columns = 9, .rows = 3}), "");
}

TEST(Canvas, LeavesOutWhatIsOffTheMap) {
  Canvas canvas(MapOf(2, "...."), {});
  for (const Cell cell : {Cell{2, 0}, {-1, 1}, {0, -1}, {0, 2}, {0, 0, 1}}) canvas.Mark(cell, "A");
  canvas.MarkArea({-5, 1, UINT32_MAX, UINT32_MAX}, "B");
  EXPECT_EQ(canvas.Draw(), "..\nBB\n");
}

TEST(Canvas, SendsNoControlCharacterButItsOwnColours) {
  EXPECT_EQ(Drawn(MapOf(3, ".\x1b\xff"), PathThrough({{0, 0}}), {.colour = true}),
            "\x1b[1;32mB\x1b[0m??\n");
}

TEST(MarkFlow, DrawsEachMove) {
  v1::FindFlowFieldResponse page;
  *page.mutable_area() = ToProto(Rectangle{1, 0, 3, 2});
  page.set_steps({14, 13, '\xFF', 11, 10, '\xFE'});
  v1::Leap& leap = *page.add_leaps();
  *leap.mutable_from() = ToProto(Cell{3, 1});
  *leap.mutable_to() = ToProto(Cell{1, 0});
  leap.set_link("chute");
  Canvas canvas(MapOf(4, "#..##..."), {});
  MarkFlow(FlowField(page), canvas);
  EXPECT_EQ(canvas.Draw(),
            "#→B#\n"
            "#↗↑>\n");
}

}  // namespace
}  // namespace keiro::cli

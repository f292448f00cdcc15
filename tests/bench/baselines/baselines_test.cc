#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <span>
#include <vector>

#include "client/check/plain_grid.h"
#include "tests/bench/baselines/astar.h"
#include "tests/bench/baselines/dijkstra.h"
#include "tests/bench/baselines/dstar_lite.h"
#include "tests/bench/baselines/path_list.h"
#include "tests/bench/baselines/planner.h"
#include "tests/bench/baselines/subtree_repair.h"

namespace keiro::baselines {
namespace {

constexpr Extent kExtent = {10, 8};

// Random trips on random maps, which a planner reads and plain Dijkstra judges.
class Baselines : public testing::Test {
 protected:
  void Set(Cell cell, Ground ground) {
    grid[cell] = ground;
    plain.weights[plain.IndexOf({cell.x, cell.y})] = ground == Ground::kOpen ? 1 : 0;
  }

  void OpenAll() {
    for (int i = 0; i < kExtent.cells(); ++i)
      Set({i % kExtent.width, i / kExtent.width}, Ground::kOpen);
  }

  int Below(size_t limit) { return static_cast<int>(random() % limit); }

  Cell AnyOpenCell() {
    const Cell cell = {Below(kExtent.width), Below(kExtent.height)};
    return grid[cell] == Ground::kOpen ? cell : AnyOpenCell();
  }

  void AddWall() {
    const Cell wall = AnyOpenCell();
    if (wall == start || wall == goal) return AddWall();
    Set(wall, Ground::kWall);
    walls.push_back(wall);
  }

  void ExpectShortest(std::span<const Cell> path) {
    std::vector<check::Point> points;
    for (const Cell cell : path) points.push_back({cell.x, cell.y});
    ASSERT_EQ(plain.WalkCost(points),
              plain.CostsFrom({start.x, start.y})[plain.IndexOf({goal.x, goal.y})]);
    if (path.empty()) return;
    ASSERT_TRUE(std::ranges::is_permutation(std::array{path.front(), path.back()},
                                            std::array{start, goal}));
  }

  // Adds walls one by one, and puts off some of the repairs that can wait. Calls `after_repair`
  // after the others.
  template <Planner P, typename Then>
  void Exercise(P& planner, Then after_repair) {
    for (int trip = 0; trip < 1000 && !HasFailure(); ++trip) {
      SCOPED_TRACE(trip);
      OpenAll();
      start = AnyOpenCell();
      goal = AnyOpenCell();
      for (int count = Below(20); count > 0; --count) AddWall();
      planner.Plan(start, goal);
      walls.clear();
      for (int turn = 0; turn < 15; ++turn) {
        ExpectShortest(planner.path());
        AddWall();
        const bool cut = planner.OnPath(walls.back());
        ASSERT_EQ(cut, std::ranges::count(planner.path(), walls.back()) == 1);
        if (!cut && Below(2) == 0) continue;
        planner.Repair(walls);
        walls.clear();
        ExpectShortest(planner.path());
        after_repair();
      }
    }
  }

  template <Planner P>
  void Exercise(P planner) {
    Exercise(planner, [] {});
  }

  std::mt19937 random{1};
  Grid grid{kExtent};
  check::PlainGrid plain = {kExtent.width, kExtent.height, std::vector<double>(kExtent.cells()),
                            /*diagonals=*/false};
  Cell start;
  Cell goal;
  std::vector<Cell> walls;  // Those that the planner has not been told of.
};

TEST_F(Baselines, AStarStaysShortest) { Exercise(AStar(grid)); }
TEST_F(Baselines, DijkstraStaysShortest) { Exercise(Dijkstra(grid)); }
TEST_F(Baselines, SubtreeRepairStaysShortest) { Exercise(SubtreeRepair(grid)); }
TEST_F(Baselines, PathListStaysShortest) { Exercise(PathList(grid)); }

TEST_F(Baselines, PathListListsEveryPath) {
  OpenAll();
  PathList list(grid);
  list.Plan({0, 0}, {5, 5});
  EXPECT_EQ(list.listed(), 252);  // 10 choose 5.
}

TEST_F(Baselines, DStarLiteStaysShortestWhileItsEndsMove) {
  for (const auto root : {DStarLite::Root::kGoal, DStarLite::Root::kStart}) {
    for (const auto ties : {DStarLite::Ties::kPublished, DStarLite::Ties::kDeep}) {
      DStarLite planner(grid, root, ties);
      Cell& root_end = root == DStarLite::Root::kStart ? start : goal;
      Cell& target = root == DStarLite::Root::kStart ? goal : start;
      Exercise(planner, [&] {
        if (planner.path().empty()) return;
        root_end = planner.path()[Below(planner.path().size()) / (1 + Below(3))];
        if (Below(2) == 0) target = AnyOpenCell();
        planner.Move(start, goal);
      });
    }
  }
}

}  // namespace
}  // namespace keiro::baselines

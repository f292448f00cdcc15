#include "server/presearch/published_method.h"

#include <gtest/gtest.h>

#include "server/search/astar.h"
#include "tests/server/support/scene.h"

namespace keiro::presearch {
namespace {

using grid::Cell;
using grid::kStraight;

// The paper's map. It letters rows from the bottom and numbers columns from 1.
class WorkedExample : public testing::Test {
 protected:
  static Cell At(char row, int column) { return {column - 1, 'I' - row}; }
  Node NodeAt(char row, int column) const { return board_.layout().NodeOf(At(row, column)); }

  Cost Stored(int cost_map, char row, int column) const {
    return landmarks_.CostAt(cost_map, NodeAt(row, column)) / kStraight;
  }
  int Pick(SourceSet set, Cell start, Cell goal) const {
    return PublishedMethod(board_, landmarks_, set, start, goal).cost_map();
  }

  const test::Scene scene_{{"#########",  //
                            "#.......#",  //
                            "#.#.#.#.#",  //
                            "#.......#",  //
                            "#.#.#.#.#",  //
                            "#.......#",  //
                            "#.#.#.#.#",  //
                            "#.......#",  //
                            "#########"},
                           test::ProfileOf(grid::StepRule::kStraightOnly)};
  const grid::Board& board_ = scene_.view().board();
  const Landmarks& landmarks_ = *scene_.view().landmarks();
};

TEST_F(WorkedExample, GivesB4TheAdditionalCostTwo) {
  PublishedMethod method(board_, landmarks_, SourceSet::kDiagonal, At('B', 5), At('H', 5));
  EXPECT_EQ(Stored(method.cost_map(), 'B', 2), 0);
  EXPECT_EQ(Stored(method.cost_map(), 'B', 5), 3);

  search::AStar astar;
  const uint32_t end = astar.Search(method, NodeAt('B', 5), method).value();
  const search::SearchTree& tree = astar.tree();
  EXPECT_EQ(tree[tree.Find(NodeAt('B', 4))].cost, 2 * kStraight);
  EXPECT_EQ(tree[tree.Find(NodeAt('B', 6))].cost, 0);  // It needs no update.
  EXPECT_EQ(method.PathCost(tree[end].cost), 8 * kStraight);
}

TEST_F(WorkedExample, PicksTheCostMapThatPointsAlongTheQuery) {
  EXPECT_EQ(Stored(Pick(SourceSet::kDiagonal, At('D', 3), At('H', 6)), 'B', 2), 0);
  EXPECT_EQ(Stored(Pick(SourceSet::kDiagonal, At('H', 6), At('D', 3)), 'H', 8), 0);
  EXPECT_EQ(Stored(Pick(SourceSet::kSides, At('D', 3), At('H', 6)), 'B', 5), 0);
  EXPECT_EQ(Stored(Pick(SourceSet::kSides, At('D', 8), At('F', 2)), 'E', 8), 0);
}

TEST(PublishedMethod, BreaksATieByTheLargerDifferenceOfCosts) {
  // Straight up is as near to either diagonal. The ends differ by 4 from the bottom left, and by 10
  // from the bottom right.
  const test::Scene scene({"...G.",  //
                           ".###.",  //
                           ".###.",  //
                           ".###.",  //
                           "...S#"},
                          test::ProfileOf(grid::StepRule::kStraightOnly));
  const Landmarks& landmarks = *scene.view().landmarks();
  const PublishedMethod method(scene.view().board(), landmarks, SourceSet::kDiagonal, scene.start(),
                               scene.goal());
  EXPECT_EQ(landmarks.CostAt(method.cost_map(), scene.view().board().layout().NodeOf({4, 3})), 0);
}

}  // namespace
}  // namespace keiro::presearch

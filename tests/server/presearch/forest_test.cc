#include "server/presearch/forest.h"

#include <gtest/gtest.h>

#include <vector>

#include "server/presearch/labels.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::presearch {
namespace {

using grid::Cell;

constexpr int64_t kEnough = int64_t{1} << 40;

TEST(Forest, GivesDijkstrasPathWhereverThereIsNoLoop) {
  std::vector<Cell> back;
  std::vector<Cell> waypoints;
  int checked = 0;
  for (int seed = 0; seed < 40; ++seed) {
    test::Dice dice(seed);
    const grid::Profile profile = test::ProfileOf(test::kEveryRule[seed % 4]);
    test::Model model({3 + dice.Below(10), 3 + dice.Below(10)}, dice);
    model.SetTerrain({{}, model.extent()}, '#');
    // Opens random cells, and closes each one again that makes a loop.
    for (int tries = 0; tries < 200; ++tries) {
      test::Model opened = model;
      opened.Open({dice.CellIn(model.extent())});
      if (Forest::Build({opened.ToMap(profile), profile}, {kEnough, kEnough}).has_value())
        model = opened;
    }
    const grid::Board board(model.ToMap(profile), profile);
    const check::PlainGrid plain = model.ToPlainGrid(profile);
    const Forest forest = Forest::Build(board, {kEnough, kEnough}).value();
    for (int trip = 0; trip < 100; ++trip) {
      const Cell start = dice.CellIn(model.extent());
      const Cell goal = dice.CellIn(model.extent());
      if (!plain.IsOpen({start.x, start.y}) || !plain.IsOpen({goal.x, goal.y})) continue;
      const std::optional<grid::Cost> cost = forest.FindPath(board, start, goal, back, waypoints);
      route::Answer answer = {route::PathStatus::kUnreachable};
      if (cost.has_value()) answer = {.cost = *cost, .waypoints = waypoints};
      ASSERT_TRUE(
          test::IsExact(plain, start, goal, answer, board.weights().ToUserCost(answer.cost)))
          << "seed " << seed;
      checked += cost.has_value() ? 1 : 0;
    }
  }
  EXPECT_GT(checked, 200);
}

TEST(Labels, FallBackToTheForestWhereHubLabelsDoNotFit) {
  const grid::Map maze = test::MapOf(test::WindingCorridor(3, 301));
  const grid::Board board(maze, maze.profile());
  const Allowance little(kEnough, 20'000);
  ASSERT_FALSE(HubLabels::Build(board, little).has_value());
  Labels::Scratch scratch;
  search::Path path;
  EXPECT_EQ(Labels::Build(board, little).value().FindPath(board, {0, 0}, {2, 300}, scratch, &path),
            (board.open().Count() - 1) * grid::kStraight);

  const grid::Map loop = maze.Edit(std::vector<grid::Change>{grid::Open{{{0, 1}}}}).value();
  EXPECT_FALSE(Labels::Build({loop, loop.profile()}, little).has_value());
}

}  // namespace
}  // namespace keiro::presearch

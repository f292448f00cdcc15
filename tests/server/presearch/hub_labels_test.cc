#include "server/presearch/hub_labels.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "server/search/waypoints.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::presearch {
namespace {

using grid::Cell;

constexpr int64_t kPlenty = int64_t{1} << 40;

class HubLabelsTest : public testing::TestWithParam<grid::StepRule> {};

TEST_P(HubLabelsTest, GiveDijkstrasCostAndAWalkAtThatCostToEveryCell) {
  const grid::Profile profile = test::ProfileOf(GetParam());
  HubLabels::Scratch scratch;
  search::Path path;
  int checked = 0;
  for (int seed = 0; seed < 120; ++seed) {
    test::Dice dice(seed);
    test::Model model({4 + dice.Below(26), 4 + dice.Below(20)}, dice);
    // Walls that run diagonally have notches.
    for (int walls = dice.Below(4); walls > 0; --walls) {
      const Cell step = {1, dice.Percent(50) ? 1 : -1};
      const int thickness = 1 + dice.Below(2);
      for (Cell cell = dice.CellIn(model.extent());
           model.extent().Contains(cell + Cell{1, 0}) && dice.Percent(90); cell = cell + step) {
        model.SetTerrain({cell, {thickness, 1}}, '#');
      }
    }
    const grid::Board board(model.ToMap(profile), profile);
    const check::PlainGrid plain = model.ToPlainGrid(profile);
    const HubLabels labels = HubLabels::Build(board, {kPlenty, kPlenty}).value();
    for (int starts = 0; starts < 6; ++starts) {
      const Cell start = dice.CellIn(model.extent());
      if (!plain.IsOpen({start.x, start.y})) continue;
      const std::vector<double> costs = plain.CostsFrom({start.x, start.y});
      for (int index = 0; index < std::ssize(costs); ++index) {
        const Cell goal = {index % plain.width, index / plain.width};
        if (!plain.IsOpen({goal.x, goal.y}) || search::CanJump(board, start, goal) ||
            !labels.Knows(board, start, goal))
          continue;
        const std::optional<grid::Cost> cost = labels.FindPath(start, goal, scratch, &path);
        ASSERT_EQ(cost.has_value(), costs[index] != check::kNoPath) << "seed " << seed;
        if (!cost.has_value()) continue;
        ++checked;
        ASSERT_TRUE(test::IsShortestWalk(plain, start, goal, path.waypoints, costs[index]))
            << "seed " << seed;
        ASSERT_TRUE(check::SameCost(board.weights().ToUserCost(*cost), costs[index]))
            << "seed " << seed;
      }
    }
  }
  EXPECT_GT(checked, 20'000);
}

INSTANTIATE_TEST_SUITE_P(EveryRule, HubLabelsTest, testing::ValuesIn(test::kEveryRule),
                         [](const auto& rule) { return std::to_string(rule.index); });

TEST(HubLabels, HoldCostsBeyond32Bits) {
  test::Scene scene(test::WindingCorridor(1200, 601));
  const route::Answer answer = scene.FindPath({{0, 0}, {1199, 600}});
  EXPECT_EQ(answer.layer, route::Layer::kLabels);
  EXPECT_EQ(scene.CostOf(answer), scene.view().board().open().Count() - 1);
}

TEST(HubLabels, GiveUpWhenOutOfWorkOrMemoryOrCancelled) {
  const test::Scene scene({".....",  //
                           ".#.#.",  //
                           "....."});
  const grid::Board& board = scene.view().board();
  EXPECT_TRUE(HubLabels::Build(board, {kPlenty, kPlenty}).has_value());
  EXPECT_FALSE(HubLabels::Build(board, {100, kPlenty}).has_value());
  EXPECT_FALSE(HubLabels::Build(board, {kPlenty, 100}).has_value());
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(HubLabels::Build(board, {kPlenty, kPlenty, stop.get_token()}).has_value());
}

}  // namespace
}  // namespace keiro::presearch

#include "server/search/flood.h"

#include <gtest/gtest.h>

#include <vector>

#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::search {
namespace {

TEST(Flood, GivesDijkstrasCostAtEveryCell) {
  for (int seed = 0; seed < 300; ++seed) {
    test::Dice dice(seed);
    const grid::Profile profile = test::ProfileOf(test::kEveryRule[seed % 4]);
    test::Model model({1 + dice.Below(70), 1 + dice.Below(20)}, dice);
    const grid::Cell start = dice.CellIn(model.extent());
    model.Open({start});
    const grid::Board board(model.ToMap(profile), profile);
    FlatCosts flooded = {std::vector<uint32_t>(board.layout().nodes(), FlatCosts::kUnreached)};
    const Node source = board.layout().NodeOf(start);
    flooded.Set(source, 0);
    Flood(board.open(), board.rule()).Spread({&source, 1}, flooded);

    const std::vector<double> costs = model.ToPlainGrid(profile).CostsFrom({start.x, start.y});
    for (int index = 0; index < std::ssize(costs); ++index) {
      const Cost cost = flooded.Get(
          board.layout().NodeOf({index % model.extent().width, index / model.extent().width}));
      ASSERT_TRUE(check::SameCost(
          cost == FlatCosts::kUnreached ? check::kNoPath : board.weights().ToUserCost(cost),
          costs[index]))
          << "seed " << seed << ", cell " << index;
    }
  }
}

}  // namespace
}  // namespace keiro::search

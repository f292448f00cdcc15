// Every algorithm against Dijkstra's, on random maps, between random edits, with indexes of any
// age.

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::route {
namespace {

using test::Dice;
using test::Model;

// Sides on both sides of a byte, a word and two words, and maps that are a single line.
const std::vector<grid::Extent> kExtents = {
    {1, 1},   {1, 70},  {70, 1},  {1, 200}, {200, 1}, {2, 2},   {7, 9},   {8, 8},
    {16, 15}, {63, 12}, {64, 12}, {65, 12}, {12, 63}, {12, 64}, {12, 65}, {127, 7},
    {128, 7}, {129, 7}, {7, 127}, {7, 128}, {7, 129}, {40, 40}, {270, 4}, {4, 270}};

// Returns how many queries each layer answered.
std::map<Layer, int> CheckAgainstDijkstra(const grid::Profile& profile, int seeds) {
  std::map<Layer, int> answered;
  Searcher searcher;
  for (int seed = 0; seed < seeds * std::ssize(kExtents); ++seed) {
    Dice dice(seed);
    Model model(kExtents[seed % kExtents.size()], dice);
    std::vector history = {std::pair(model.ToMap(profile), model.ToPlainGrid(profile))};
    Indexes indexes = seed % 5 == 0 ? Indexes() : test::IndexesOf(history[0].first, profile);
    View view(history[0].first, profile, indexes);
    for (int round = 0; round < 12; ++round) {
      // Usually the latest version, but a slow reader may ask for any.
      const auto [map, plain] = dice.Percent(80) ? history.back() : history[dice.Below(round + 1)];
      view.MoveTo(map, indexes);
      for (int trip = 0; trip < 2; ++trip) {
        const grid::Cell start = dice.CellIn(model.extent());
        const grid::Cell goal = dice.CellIn(model.extent());
        for (const Algorithm algorithm : test::kEveryAlgorithm) {
          const Answer answer = searcher.FindPath(view, {start, goal, algorithm});
          ++answered[answer.layer];
          EXPECT_TRUE(test::IsExact(plain, start, goal, answer,
                                    view.board().weights().ToUserCost(answer.cost)))
              << "seed " << seed << ", round " << round;
        }
      }
      if (testing::Test::HasFailure()) return answered;
      const grid::Map edited = history.back().first.Edit(model.EditAtRandom(dice)).value();
      history.emplace_back(edited, model.ToPlainGrid(profile));
      test::Maintain(indexes, edited, profile, dice);
    }
  }
  return answered;
}

class Exactness : public testing::TestWithParam<grid::StepRule> {};

TEST_P(Exactness, EveryLayerAgreesWithDijkstra) {
  std::map<Layer, int> answered = CheckAgainstDijkstra(test::ProfileOf(GetParam()), 8);
  for (const Layer layer : {Layer::kEndpoints, Layer::kRegions, Layer::kAStar, Layer::kPresearch,
                            Layer::kJump, Layer::kLandmarks, Layer::kDirect, Layer::kLabels}) {
    EXPECT_GT(answered[layer], 50) << "layer " << static_cast<int>(layer) << " was hardly tried";
  }
}

TEST_P(Exactness, HoldsWithEqualWeightsThatAreNotOne) {
  grid::Profile profile = test::ProfileOf(GetParam());
  profile.weights['.'] = profile.weights['S'] = profile.weights['G'] = 2500;
  EXPECT_GT(CheckAgainstDijkstra(profile, 1)[Layer::kLandmarks], 0);
}

TEST_P(Exactness, HoldsWithUnequalWeights) {
  grid::Profile profile = test::ProfileOf(GetParam());
  profile.weights['.'] = 350;
  profile.weights['S'] = 4001;
  EXPECT_GT(CheckAgainstDijkstra(profile, 1)[Layer::kAStar], 0);
}

INSTANTIATE_TEST_SUITE_P(EveryRule, Exactness, testing::ValuesIn(test::kEveryRule),
                         [](const auto& rule) { return std::to_string(rule.index); });

}  // namespace
}  // namespace keiro::route

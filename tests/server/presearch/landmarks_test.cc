#include "server/presearch/landmarks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "server/search/step_graph.h"
#include "tests/server/support/instruction_sets.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::presearch {
namespace {

using grid::Board;
using grid::Change;
using grid::kStraight;

// The invariant that makes the bound both admissible and consistent.
testing::AssertionResult NoStepOutrunsItsLength(const Landmarks& landmarks, grid::StepRule rule) {
  search::StepGraph steps(landmarks.covered(), rule);
  for (Node node = 0; node < steps.nodes(); ++node) {
    if (!landmarks.covered().Has(node)) continue;
    for (const search::Edge& edge : steps.Edges(node, node)) {
      if (landmarks.Bound(node, edge.to) > edge.cost)
        return testing::AssertionFailure() << "at " << node;
    }
  }
  return testing::AssertionSuccess();
}

TEST(Landmarks, KeepTheirInvariantThroughRepairs) {
  for (int seed = 0; seed < 60; ++seed) {
    test::Dice dice(seed);
    const grid::Profile profile = test::ProfileOf(test::kEveryRule[seed % 4]);
    test::Model model({1 + dice.Below(80), 1 + dice.Below(20)}, dice);
    grid::Map map = model.ToMap(profile);
    const Landmarks first = *test::IndexesOf(map, profile, 4 << seed % 3).landmarks;
    Landmarks repaired = first;
    for (int round = 0; round < 8; ++round) {
      map = map.Edit(model.EditAtRandom(dice)).value();
      const Board board(map, profile);
      repaired = repaired.Repair(board.ways(), {}).value();
      ASSERT_EQ(board.open().CountMissingFrom(repaired.covered()), 0);
      ASSERT_TRUE(NoStepOutrunsItsLength(repaired, profile.rule())) << "seed " << seed;
    }
    ASSERT_TRUE(NoStepOutrunsItsLength(first, profile.rule())) << "a repair changed its original";
  }
}

TEST(Landmarks, SeeRoundAWallInEveryRegion) {
  const test::Scene scene({".#.#.#.",  //
                           ".#.#.#.",  //
                           ".#.#...",  //
                           "...####"});
  const grid::Layout& layout = scene.view().board().layout();
  const Landmarks& landmarks = *scene.view().landmarks();
  EXPECT_EQ(landmarks.Bound(layout.NodeOf({0, 0}), layout.NodeOf({2, 0})), 8 * kStraight);
  EXPECT_EQ(landmarks.Bound(layout.NodeOf({4, 0}), layout.NodeOf({6, 0})), 6 * kStraight);
}

TEST(Landmarks, AreNotWeakenedWhenAPocketIsOpened) {
  const test::Scene scene({"S#G",  //
                           ".#.",  //
                           "...",  //
                           "###",  //
                           "#.#"});
  const grid::Map map =
      scene.view().board().map().Edit(std::vector<Change>{grid::Open{{{1, 3}}}}).value();
  const Board board(map, map.profile());
  const Landmarks repaired = scene.view().landmarks()->Repair(board.ways(), {}).value();
  EXPECT_EQ(
      repaired.Bound(board.layout().NodeOf(scene.start()), board.layout().NodeOf(scene.goal())),
      6 * kStraight);
}

TEST(Landmarks, CountInCoarserUnitsOnAVeryLongPath) {
  // One corridor winds through the map, for more steps than 32 bits can hold at full precision.
  constexpr int kWidth = 1200;
  constexpr int kHeight = 601;
  const grid::Map map = test::MapOf(test::WindingCorridor(kWidth, kHeight));
  const Landmarks landmarks = *test::IndexesOf(map, map.profile(), 4).landmarks;
  const grid::Layout& layout = landmarks.covered().layout();
  EXPECT_EQ(landmarks.Bound(layout.NodeOf({0, 0}), layout.NodeOf({kWidth - 1, kHeight - 1})),
            (landmarks.covered().Count() - 1) * kStraight);
  EXPECT_TRUE(NoStepOutrunsItsLength(landmarks, map.profile().rule()));
}

TEST(Landmarks, StopWhenAsked) {
  const test::Scene scene({"S.G"});
  const std::stop_source stop;
  stop.request_stop();
  const grid::Ways& ways = scene.view().board().ways();
  EXPECT_FALSE(Landmarks::Build(ways, grid::RegionLabels(ways), 4, stop.get_token()).has_value());
  EXPECT_FALSE(scene.view().landmarks()->Repair(ways, stop.get_token()).has_value());
}

TEST(WidestGap, IsTheSameOnEveryInstructionSet) {
  std::mt19937 random(1);
  test::ForEachInstructionSet([&] {
    for (int round = 0; round < 300; ++round) {
      const int lanes = 4 << round % 3;
      std::array<uint32_t, 16> costs = {};
      std::array<uint32_t, 16> low = {};
      std::array<uint32_t, 16> high = {};
      for (auto* numbers : {&costs, &low, &high}) std::ranges::generate(*numbers, std::ref(random));
      int64_t widest = 0;
      for (int i = 0; i < lanes; ++i) {
        if (low[i] > high[i]) std::swap(low[i], high[i]);
        widest = std::max({widest, int64_t{low[i]} - costs[i], int64_t{costs[i]} - high[i]});
      }
      EXPECT_EQ(GapFunctions::For(lanes).widest(costs.data(), low.data(), high.data()), widest);
    }
  });
}

}  // namespace
}  // namespace keiro::presearch

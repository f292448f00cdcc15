// Queries with every feature at once, against the plain checker.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "tests/server/support/instruction_sets.h"
#include "tests/server/support/referee.h"
#include "tests/server/support/scene.h"

namespace keiro::route {
namespace {

using test::Question;
using test::Referee;
using test::Trial;

// Calls `ask(view)` on one version after another, with a view that is moved between them.
void OnManyVersions(Trial& trial, const auto& ask) {
  for (int round = 0; round < 8; ++round) {
    ASSERT_NO_FATAL_FAILURE(ask(trial.Look()));
    if (trial.dice().Percent(15)) trial.Rewind();
    if (trial.dice().Percent(80)) trial.EditAtRandom();
  }
}

TEST(MixedQueries, AreExactByEveryAlgorithm) {
  std::map<Layer, int> layers;
  std::map<PathStatus, int> statuses;
  std::map<Layer, int> by_links;
  std::optional<Searcher> searcher;
  const auto ask = [&](Trial& trial) {
    OnManyVersions(trial, [&](const View& view) {
      for (int trip = 0; trip < 3; ++trip) {
        const Question question = trial.QuestionAtRandom();
        const Referee referee(trial, question);
        for (const Algorithm algorithm : test::kEveryAlgorithm) {
          const Answer answer =
              searcher->FindPath(view, question.ToQuery(trial.shape(), algorithm));
          ASSERT_TRUE(referee.Accepts(answer));
          ++layers[answer.layer];
          ++statuses[answer.status];
          by_links[answer.layer] += answer.hops.empty() ? 0 : 1;
        }
      }
    });
  };
  searcher.emplace();
  test::ForEachTrial(400, ask);
  test::ForEachInstructionSet([&] {
    searcher.emplace();
    test::ForEachTrial(30, ask);
  });
  for (int layer = 0; layer <= static_cast<int>(Layer::kGuidedTiles); ++layer) {
    EXPECT_GT(layers[static_cast<Layer>(layer)], 20) << "layer " << layer << " was hardly tried";
  }
  for (int status = 0; status <= static_cast<int>(PathStatus::kPartial); ++status) {
    EXPECT_GT(statuses[static_cast<PathStatus>(status)], 100) << "status " << status;
  }
  for (const Layer layer : {Layer::kAStar, Layer::kJump, Layer::kLandmarks, Layer::kLabels,
                            Layer::kTiles, Layer::kGuidedTiles}) {
    EXPECT_GT(by_links[layer], 10) << "layer " << static_cast<int>(layer) << " took few links";
  }
}

TEST(MixedQueries, RepeatWhateverTheIndexesAndThePast) {
  Searcher searcher;
  test::ForEachTrial(200, [&](Trial& trial) {
    OnManyVersions(trial, [&](const View& view) {
      const View fresh(trial.map(), trial.rules(), {});
      for (int trip = 0; trip < 4; ++trip) {
        Question question = trial.QuestionAtRandom();
        question.terms.repeatable = true;
        const Query query =
            question.ToQuery(trial.shape(), trial.dice().OneOf(test::kEveryAlgorithm));
        Searcher other;
        const Answer a = searcher.FindPath(view, query);
        const Answer b = other.FindPath(fresh, query);
        ASSERT_EQ(test::PathOf(a), test::PathOf(b)) << trial.Describe();
        ASSERT_TRUE(a.smooth == nullptr || *a.smooth == *b.smooth);
      }
    });
  });
}

TEST(MixedQueries, AreReachableExactlyWhenTheyHaveAPath) {
  Searcher searcher;
  std::map<Layer, int> without_search;
  test::ForEachTrial(120, [&](Trial& trial) {
    OnManyVersions(trial, [&](const View& view) {
      for (int trip = 0; trip < 3; ++trip) {
        Question question = {trial.Anywhere(), {{trial.Anywhere()}}};
        if (trip == 2) question.goals = trial.GoalsAtRandom();
        const Answer answer = searcher.CheckReachable(view, question.ToQuery(trial.shape()));
        ASSERT_EQ(test::ToPlain(answer.status), Referee(trial, question).solution().status)
            << trial.Describe();
        if (answer.has_path() && answer.waypoints.empty()) ++without_search[answer.layer];
      }
    });
  });
  EXPECT_GT(without_search[Layer::kRegions], 100);
  EXPECT_GT(without_search[Layer::kTiles], 100);
}

// A shortest way across an empty map needs one leg for each direction of step that it uses.
size_t FewestLegs(int moves, grid::Voxel offset) {
  const auto [x, y, z] = Abs(offset);
  if (moves == 4 || moves == 6) return 3 - std::ranges::count(std::array{x, y, z}, 0);
  return std::set{0, x, y, z}.size() - 1;
}

TEST(FindPath, TurnsAsLittleAsItCanOnAnEmptyMap) {
  test::Dice dice(1);
  Searcher searcher;
  for (int round = 0; round < 60; ++round) {
    grid::Profile profile = grid::Profile::Standard();
    profile.moves = std::array{4, 8, 6, 26}[round % 4];
    profile.weights['~'] = 3000;
    const bool flies = MotionOf(profile) == grid::Motion::kFlying;
    if (round % 5 == 0) profile.walking = {1, 1, 1};
    const grid::Shape shape = flies ? grid::Shape({14, 12}, 10) : grid::Shape({70, 30}, 1);
    grid::Map map =
        grid::Map::Create(shape.floor(), std::string(shape.cells(), '.'), profile, shape.depth())
            .value();
    // A map that has had mud is searched as one that has it.
    if (round % 3 == 0) {
      map = map.Edit(test::Changes{grid::SetTerrain{{}, '~'}, grid::SetTerrain{{}, '.'}}).value();
    }
    const View view(map, profile, round < 30 ? Indexes() : test::IndexesOf(map, profile));
    for (int trip = 0; trip < 10; ++trip) {
      const grid::Voxel start = dice.VoxelIn(shape);
      const grid::Voxel goal = dice.VoxelIn(shape);
      for (const Algorithm algorithm : test::kEveryAlgorithm) {
        const Answer answer =
            searcher.FindPath(view, {shape.CellOf(start), shape.CellOf(goal), algorithm});
        ASSERT_EQ(answer.waypoints.size(), 1 + FewestLegs(profile.moves, goal - start))
            << "round " << round << ", layer " << static_cast<int>(answer.layer) << ": "
            << testing::PrintToString(test::WaypointsOf(answer));
      }
    }
  }
}

}  // namespace
}  // namespace keiro::route

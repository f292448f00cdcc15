#include "server/maze/order.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "drawn.h"
#include "plain_features.h"
#include "server/maze/draft.h"

namespace keiro::maze {
namespace {

constexpr Budget kAmple = {100'000, std::chrono::hours(1)};

TEST(Draft, ReachesEveryPerfectMazeAndNoOther) {
  Draft draft(Generate({.width = 5}).value());
  Random random(1);
  std::set<Drawing> mazes;
  for (int swap = 0; swap < 6000; ++swap) {
    draft.TrySwap(/*on_solution=*/swap % 2 == 0, random);
    random.Below(3) == 0 ? draft.Undo() : draft.Keep();
    ASSERT_TRUE(draft.open() == OpenCells(draft.rooms()));
    mazes.insert(DrawingOf(draft.rooms()));
  }
  EXPECT_EQ(mazes.size(), 192);
  for (const Drawing& rows : mazes) EXPECT_TRUE(PlainFeatures(rows, {1, 1}, {5, 5}).has_value());
}

TEST(OrderMaze, FindsDifferentMazesThatFitFromAnyGenerator) {
  const Design design = {
      {kSolutionTurns, 40, 50}, {kSizeRatio, 0.3}, {.feature = kPerimeterSum, .most = 130}};
  std::set<Drawing> mazes;
  for (const Generator generator : kPerfectGenerators) {
    const Order order = OrderMaze({generator, 25}, design, kAmple).value();
    auto plain = PlainFeatures(DrawingOf(order.rooms), {1, 1}, {25, 25}).value();
    for (const Range& range : design) {
      EXPECT_THAT(plain[kFeatureNames[range.feature]],
                  testing::AllOf(testing::Ge(range.least), testing::Le(range.most),
                                 testing::DoubleEq(order.features[range.feature])));
    }
    EXPECT_LT(order.tries, 5000);
    EXPECT_EQ(OrderMaze({generator, 25}, design, kAmple).value().rooms.Terrain(),
              order.rooms.Terrain());
    mazes.insert(DrawingOf(order.rooms));
  }
  EXPECT_EQ(mazes.size(), kPerfectGenerators.size());
}

TEST(OrderMaze, GivesAllTheFeaturesThoughOnlyCellsWereWanted) {
  const Order order = OrderMaze({.width = 21}, {{kCross, 20}}, kAmple).value();
  EXPECT_EQ(order.features[kCross], 20);
  EXPECT_GE(order.features[kSolutionLength], 41);
}

TEST(OrderMaze, MeetsARatioExactly) {
  for (const double ratio : {0.1, 0.3, -0.2})
    EXPECT_EQ(OrderMaze({.width = 11}, {{kCountRatio, ratio, ratio}}, kAmple)
                  .value()
                  .features[kCountRatio],
              ratio);
}

TEST(OrderMaze, GivesTheNearestWhenTheBudgetEnds) {
  // A solution through every room leaves no cell for a branch.
  const Design design = {{kSolutionLength, 49}, {kLeftSize, 2}};
  const Order order = OrderMaze({.width = 9}, design, {3000, std::chrono::hours(1)}).value();
  EXPECT_EQ(order.tries, 3000);
  EXPECT_EQ(design[0].Miss(order.features) + design[1].Miss(order.features) * 2, 4);
  EXPECT_EQ(OrderMaze({.width = 9}, design, {3000, {}}).value().tries, 1);
  EXPECT_EQ(OrderMaze({.width = 9, .height = 1}, {{kSizeRatio, 0.1}}, kAmple)
                .value()
                .features[kSizeRatio],
            0);
}

TEST(OrderMaze, RefusesARangeThatNoMazeCanMeet) {
  const auto refusal = [](const Design& design, const Recipe& recipe = {.width = 9}) {
    return std::string{OrderMaze(recipe, design, kAmple).status().message()};
  };
  using testing::HasSubstr;
  EXPECT_EQ(refusal({{kSolutionLength, 0, 16}}),
            "solution_length cannot be 0..16: in a 9x9 maze it lies from 17 to 49, in steps of 4");
  EXPECT_THAT(refusal({{kSolutionLength, 18, 20}}), HasSubstr("in steps of 4"));
  EXPECT_THAT(refusal({{kCross, 1.2, 1.8}}), HasSubstr("in steps of 1"));
  EXPECT_THAT(refusal({{kSizeRatio, 0.6}}), HasSubstr("from -0.5 to 0.5"));
  EXPECT_THAT(refusal({{kTurn, 5, 4}}), HasSubstr("the least first"));
  EXPECT_THAT(refusal({{kTurn, NAN}}), HasSubstr("two numbers"));
  EXPECT_THAT(refusal({{kTurn, 5}, {kTurn, 6}}), HasSubstr("two ranges"));
  EXPECT_THAT(refusal({}), HasSubstr("at least one"));
  EXPECT_THAT(refusal({{kTurn, 5}}, {.width = 9, .loops = 1}), HasSubstr("perfect"));
  EXPECT_THAT(refusal({{kTurn, 5}}, {.width = 1003}), HasSubstr("1001"));
}

}  // namespace
}  // namespace keiro::maze

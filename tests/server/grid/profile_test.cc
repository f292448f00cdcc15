#include "server/grid/profile.h"

#include <gtest/gtest.h>

#include <limits>

#include "server/grid/rules.h"
#include "tests/server/support/scene.h"

namespace keiro::grid {
namespace {

TEST(Weight, RunsFromAThousandthToAMillionToThreeDecimals) {
  EXPECT_EQ(ToWeight(0.001).value(), 1);
  EXPECT_EQ(ToWeight(0.1F).value(), 100);
  EXPECT_EQ(ToWeight(1e6).value(), 1'000'000'000);
  for (const double weight :
       {0.0, -1.0, 0.0004, 1.2345, 1e6 + 1, std::numeric_limits<double>::infinity(),
        std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_TRUE(test::Fails(ToWeight(weight), absl::StatusCode::kInvalidArgument, "three decimals"))
        << weight;
  }
}

TEST(ReducedWeights, AreDividedByTheirCommonDivisor) {
  Profile profile = Profile::Standard();
  EXPECT_TRUE(ReducedWeights(profile).uniform());
  profile.weights['~'] = 2500;
  const ReducedWeights weights(profile);
  EXPECT_FALSE(weights.uniform());
  EXPECT_EQ(weights['.'], 2);
  EXPECT_EQ(weights['~'], 5);
  EXPECT_EQ(weights['#'], 0);
  EXPECT_EQ(weights.ToUserCost(5 * kStraight), 2.5);
}

TEST(ReducedWeights, AreRefusedWhereACostCouldOverflow) {
  Profile profile = Profile::Standard();
  profile.weights['r'] = 1;
  profile.weights['~'] = 1'000'000'000;
  const Rules rules = Rules::Of(test::MapOf({"r~"}, profile), profile);
  EXPECT_TRUE(rules.CheckFits({{500, 500}, 1}).ok());
  EXPECT_TRUE(test::Fails(rules.CheckFits({{1000, 1000}, 1}), absl::StatusCode::kInvalidArgument,
                          "overflow"));
}

}  // namespace
}  // namespace keiro::grid

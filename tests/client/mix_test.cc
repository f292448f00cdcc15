#include "client/load/mix.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::load {
namespace {

TEST(Mix, AKindLeftOutHasNoWeightAndAWeightLeftOutIsOne) {
  EXPECT_THAT(ParseMix("edit,unary=4,batch=0").value_or(Mix()).weights,
              testing::ElementsAre(4, 0, 0, 0, 1));
}

TEST(Mix, RefusesWhatIsNotAMix) {
  for (const char* text : {"", "walk=1", "unary=", "unary=-1", "unary=0", "unary,", "edit,edit"}) {
    EXPECT_FALSE(ParseMix(text)) << text;
  }
}

TEST(Mix, EveryStretchOfRequestsHoldsEachKindsShare) {
  const Mix mix{{60, 0, 30, 9, 1}};
  for (const uint64_t first : {uint64_t{0}, uint64_t{1} << 40}) {
    ByKind<int> counts = {};
    for (uint64_t i = 0; i < 1000; ++i) ++counts[mix.KindOf(first + i)];
    for (const Kind kind : kKinds) EXPECT_NEAR(counts[kind], 10 * mix.weights[kind], 3);
    EXPECT_EQ(counts[kBatch], 0);
  }
}

}  // namespace
}  // namespace keiro::load

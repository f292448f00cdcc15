#include "server/world/index_plan.h"

#include <gtest/gtest.h>

#include <chrono>

namespace keiro::world {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

// A plan whose catching up takes 2 ms, its landmarks 100 and its labels 50.
class Planning : public testing::Test {
 protected:
  Planning() {
    plan_.Demand();
    Do(Chore::kEverything, {milliseconds(2), milliseconds(100), milliseconds(50)});
  }

  std::optional<Chore> Due() const {
    const std::optional<IndexPlan::Next> next = plan_.Choose();
    return next.has_value() && next->due <= now_ ? std::optional(next->chore) : std::nullopt;
  }
  void Do(Chore chore, const IndexPlan::Costs& costs) {
    EXPECT_EQ(Due(), chore);
    plan_.Begin(chore);
    plan_.End(costs, now_);
  }

  Clock::time_point now_ = Clock::time_point() + seconds(1);
  IndexPlan plan_{1000};
};

TEST_F(Planning, AMapThatIsNeverEditedNeedsNothingMore) {
  plan_.Searched(seconds(100), true);
  EXPECT_FALSE(plan_.Choose().has_value());
}

TEST_F(Planning, AQuietMapCatchesUpAfterARestAndLaterGetsEverything) {
  plan_.Edited(now_);
  EXPECT_EQ(Due(), std::nullopt);
  now_ += milliseconds(100);
  Do(Chore::kCatchUp, {milliseconds(2)});
  EXPECT_EQ(Due(), std::nullopt);
  now_ += seconds(3);
  Do(Chore::kEverything, {});
  EXPECT_FALSE(plan_.Choose().has_value());
}

TEST_F(Planning, BuysNothingThatTheNextEditWouldUndo) {
  for (int edit = 0; edit < 100; ++edit) {
    plan_.Edited(now_);
    plan_.Searched(milliseconds(1), false);
    EXPECT_EQ(Due(), std::nullopt);
  }
}

TEST_F(Planning, BuysEachChoreOnceSearchesHavePaidForIt) {
  plan_.Edited(now_);
  plan_.Searched(milliseconds(30), false);
  Do(Chore::kCatchUp, {milliseconds(2)});
  plan_.Searched(milliseconds(60), true);
  EXPECT_EQ(Due(), std::nullopt);
  plan_.Searched(milliseconds(20), true);
  Do(Chore::kLabel, {});
  plan_.Searched(seconds(1), true);
  Do(Chore::kRenew, {});
}

TEST_F(Planning, LabelsThatWereCancelledAreNotCheapToTryAgain) {
  plan_.Edited(now_);
  plan_.Searched(milliseconds(101), true);
  Do(Chore::kLabel, {.labels = milliseconds(1), .labels_cancelled = true});
  plan_.Edited(now_);
  plan_.Searched(milliseconds(90), true);
  EXPECT_EQ(Due(), std::nullopt);
}

TEST_F(Planning, TriesAgainWhenTheBudgetLeftSearchesUnguided) {
  plan_.Searched(seconds(2), false);
  Do(Chore::kEverything, {});
  EXPECT_EQ(Due(), std::nullopt);
}

TEST(IndexPlan, WaitsUntilAProfileIsUsedEnough) {
  IndexPlan plan(1'000'000);
  plan.Edited(Clock::now());
  plan.Searched(milliseconds(150), false);
  EXPECT_FALSE(plan.Choose().has_value());
  plan.Searched(milliseconds(100), false);
  EXPECT_EQ(plan.Choose()->chore, Chore::kEverything);
}

}  // namespace
}  // namespace keiro::world

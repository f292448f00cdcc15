#include "client/load/checker.h"

#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::load {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// A trip from S to G, at version 0:
//
//   S#G
//   ...
class CheckerTest : public testing::Test {
 protected:
  static Answer Found(double cost, const std::vector<Cell>& waypoints) {
    Answer answer{{{0, 0}, {2, 0}}, {}};
    answer.path.set_status(v1::PATH_STATUS_FOUND);
    answer.path.set_cost(cost);
    for (const Cell cell : waypoints) Pack(cell, *answer.path.mutable_waypoints());
    return answer;
  }

  static Answer Right() { return Found(4, {{0, 0}, {0, 1}, {2, 1}, {2, 0}}); }

  std::vector<std::string> Faults(const Answer& answer, uint64_t acknowledged = 0) const {
    Checker checker(doors, /*sample_size=*/1);
    checker.Add(kUnary, answer, acknowledged);
    const Verdict verdict = std::move(checker).Finish([] { return true; });
    EXPECT_EQ(verdict.checked[kUnary], 1);
    EXPECT_EQ(verdict.wrong, verdict.faults.size());
    return verdict.faults;
  }

  check::PlainGrid grid{3, 2, {1, 0, 1, 1, 1, 1}};
  Trips trips{grid, /*range=*/0};
  Doors doors{v1::Map(), grid, trips, /*seed=*/1};
};

auto IsFault(const std::string& text) { return ElementsAre(HasSubstr(text)); }

TEST_F(CheckerTest, AcceptsARightAnswer) { EXPECT_THAT(Faults(Right()), IsEmpty()); }

TEST_F(CheckerTest, CatchesAWrongStatus) {
  Answer answer = Found(0, {});
  answer.path.set_status(v1::PATH_STATUS_UNREACHABLE);
  EXPECT_THAT(Faults(answer), IsFault("expected FOUND"));
}

TEST_F(CheckerTest, CatchesAWrongCost) {
  EXPECT_THAT(Faults(Found(2 * std::numbers::sqrt2, {{0, 0}, {1, 1}, {2, 0}})),
              IsFault("expected cost 4"));
}

TEST_F(CheckerTest, CatchesAWrongPathWithTheRightCost) {
  EXPECT_THAT(Faults(Found(4, {})), IsFault("no waypoints"));
  EXPECT_THAT(Faults(Found(4, {{0, 0}, {0, 1}, {2, 1}})), IsFault("ends at 2,1"));
  EXPECT_THAT(Faults(Found(4, {{0, 0}, {2, 0}})), IsFault("no legal leg"));
  EXPECT_THAT(Faults(Found(4, {{0, 0}, {INT32_MIN, 0}, {2, 0}})), IsFault("no legal leg"));
}

TEST_F(CheckerTest, CatchesAStaleVersionAndOneFromTheFuture) {
  Answer answer = Right();
  EXPECT_THAT(Faults(answer, /*acknowledged=*/1), IsFault("stale"));
  answer.version = 2;
  EXPECT_THAT(Faults(answer), IsFault("no edit made"));
}

TEST_F(CheckerTest, ChecksOnTheVersionThatAnAnswerNames) {
  Answer answer = Right();
  answer.version = 1;  // Wherever the first door is, it is on the path.
  EXPECT_THAT(Faults(answer), IsFault("got FOUND"));
}

TEST_F(CheckerTest, SamplesTheWholeRunAndEachKind) {
  Checker checker(doors, /*sample_size=*/100);
  checker.Add(kSession, Right(), 0);
  for (int i = 0; i < 10000; ++i) checker.Add(kUnary, i < 5000 ? Right() : Found(5, {}), 0);
  const Verdict verdict = std::move(checker).Finish([] { return true; });
  EXPECT_THAT(verdict.checked, ElementsAre(100, 0, 0, 1, 0));
  EXPECT_NEAR(static_cast<double>(verdict.wrong), 50, 20);
  EXPECT_EQ(verdict.faults.size(), 10);
}

TEST_F(CheckerTest, StopsWhenTold) {
  Checker checker(doors, /*sample_size=*/100);
  for (int i = 0; i < 100; ++i) checker.Add(kUnary, Right(), 0);
  EXPECT_EQ(std::move(checker).Finish([] { return false; }).checked[kUnary], 1);
}

}  // namespace
}  // namespace keiro::load

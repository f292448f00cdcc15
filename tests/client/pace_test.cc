#include "client/load/pace.h"

#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::load {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

// When each remaining request is due, after `start`.
std::vector<Clock::duration> Dues(Pace& pace, Clock::time_point start) {
  std::vector<Clock::duration> dues;
  while (const std::optional<Turn> turn = pace.Next()) {
    EXPECT_LE(turn->due, Clock::now());
    dues.push_back(turn->due - start);
  }
  return dues;
}

TEST(Pace, SpacesRequestsEvenlyAndHandsOutNoneEarly) {
  const Clock::time_point start = Clock::now();
  Pace pace(start, 40ms, /*rate=*/100);
  EXPECT_THAT(Dues(pace, start), ElementsAre(0ms, 10ms, 20ms, 30ms));
}

TEST(Pace, AStallMovesNoRequestAndLosesNone) {
  const Clock::time_point start = Clock::now() - 1h;
  Pace pace(start, 2s, /*rate=*/2);
  EXPECT_THAT(Dues(pace, start), ElementsAre(0ms, 500ms, 1000ms, 1500ms));
}

TEST(Pace, EndingEarlyKeepsWhatWasAlreadyDue) {
  const Clock::time_point start = Clock::now() - 1500s;
  Pace pace(start, 24h, /*rate=*/0.001);
  pace.End();
  EXPECT_THAT(Dues(pace, start), ElementsAre(0s, 1000s));
}

TEST(Pace, FullSpeedGoesOnUntilTheEnd) {
  Pace pace(Clock::now(), 1h, /*rate=*/0);
  EXPECT_TRUE(pace.Next());
  pace.End();
  EXPECT_FALSE(pace.Next());
}

}  // namespace
}  // namespace keiro::load

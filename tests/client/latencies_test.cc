#include "client/load/latencies.h"

#include "gtest/gtest.h"

namespace keiro::load {
namespace {

TEST(Latencies, PercentilesAreAtMostOnePercentHigh) {
  Latencies latencies;
  for (int ms = 1; ms <= 10000; ++ms) latencies.Add(Milliseconds(ms));
  for (const double percent : {50.0, 90.0, 99.0, 99.9}) {
    EXPECT_GE(latencies.Percentile(percent).count(), 100 * percent);
    EXPECT_LE(latencies.Percentile(percent).count(), 101 * percent);
  }
}

TEST(Latencies, TheMaximumIsExactEvenOffTheScale) {
  Latencies latencies;
  EXPECT_EQ(latencies.Percentile(100).count(), 0);
  for (const double ms : {0.0, 1.234, 1e9}) {
    latencies.Add(Milliseconds(ms));
    EXPECT_EQ(latencies.Percentile(100).count(), ms);
  }
}

}  // namespace
}  // namespace keiro::load

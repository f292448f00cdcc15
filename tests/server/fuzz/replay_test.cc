#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>

#include "tests/server/fuzz/target.h"

namespace keiro::fuzz {
namespace {

TEST(RequestFuzzer, SurvivesRandomCallsAndGetsPastTheChecksOfEveryMethod) {
  std::mt19937 random(1);
  std::map<std::string, int> successes;
  for (int input = 0; input < 500; ++input) {
    std::string bytes(2048, 0);
    for (char& byte : bytes) byte = static_cast<char>(random());
    for (const auto& [method, count] : MakeCalls(bytes)) successes[method] += count;
  }
  EXPECT_GT(successes.size(), 20);
  for (const auto& [method, count] : successes) EXPECT_GT(count, 0) << method;
}

}  // namespace
}  // namespace keiro::fuzz

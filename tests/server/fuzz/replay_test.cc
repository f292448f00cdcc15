#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <string>

#include "tests/server/fuzz/target.h"

namespace keiro::fuzz {
namespace {

TEST(RequestFuzzer, SurvivesRandomCallsAndGetsPastTheChecksOfEveryMethod) {
  std::mt19937 random(1);
  std::map<std::string, int> successes;
  const auto has_succeeded = [](const auto& method) { return method.second > 0; };
  // On a busy machine, a long call may be abandoned, and need more chances.
  for (int input = 0; input < (std::ranges::all_of(successes, has_succeeded) ? 500 : 5000);
       ++input) {
    std::string bytes(2048, 0);
    for (char& byte : bytes) byte = static_cast<char>(random());
    for (const auto& [method, count] : MakeCalls(bytes)) successes[method] += count;
  }
  EXPECT_GT(successes.size(), 20);
  for (const auto& [method, count] : successes) EXPECT_GT(count, 0) << method;
}

}  // namespace
}  // namespace keiro::fuzz

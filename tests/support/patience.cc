#include "tests/support/patience.h"

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace keiro::test {

bool Eventually(absl::FunctionRef<bool()> condition) {
  using Clock = std::chrono::steady_clock;
  constexpr Clock::duration kLongestPause = std::chrono::milliseconds(20);
  for (const Clock::time_point begin = Clock::now(); !condition();) {
    const Clock::duration waited = Clock::now() - begin;
    if (waited > kPatience) return false;
    std::this_thread::sleep_for(std::min(waited / 8, kLongestPause));
  }
  return true;
}

int SeedFactor() {
  const char* const factor = std::getenv("KEIRO_SEED_FACTOR");
  return factor == nullptr ? 1 : std::atoi(factor);
}

}  // namespace keiro::test

// Waiting for what the background does.

#pragma once

#include <chrono>
#include <thread>

namespace keiro::test {

inline constexpr auto kPatience = std::chrono::minutes(1);

template <typename Condition>
bool Eventually(Condition condition) {
  using Clock = std::chrono::steady_clock;
  for (const auto until = Clock::now() + kPatience; Clock::now() < until;
       std::this_thread::yield()) {
    if (condition()) return true;
  }
  return false;
}

}  // namespace keiro::test

#include "client/load/pace.h"

#include <algorithm>
#include <thread>

namespace keiro::load {
namespace {

constexpr std::chrono::milliseconds kLongestSleep{100};  // How soon a sleeper hears of End.

Clock::time_point After(Clock::time_point start, Seconds wait) {
  return start + std::chrono::round<Clock::duration>(wait);
}

}  // namespace

Pace::Pace(Clock::time_point start, Seconds length, double rate)
    : start_(start), length_(length), rate_(rate), end_(After(start, length)) {}

std::optional<Turn> Pace::Next() {
  const uint64_t number = next_++;
  const Clock::time_point due =
      rate_ == 0 ? Clock::now()
                 : After(start_, std::min(length_, Seconds(static_cast<double>(number) / rate_)));
  while (due < end_.load()) {
    const Clock::time_point now = Clock::now();
    if (due <= now) return Turn{number, due};
    std::this_thread::sleep_until(std::min(due, now + kLongestSleep));
  }
  return std::nullopt;
}

void Pace::End() { end_ = std::min(end_.load(), Clock::now()); }

}  // namespace keiro::load

#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

namespace keiro::load {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// One request's place in a run.
struct Turn {
  uint64_t number = 0;
  Clock::time_point due;
};

// Hands each request of a run to whichever thread is free. Thread-safe.
//
// At a fixed rate a request is due at a time that its number alone decides, and it is handed out
// however late it is. So a stall shows in every request that it held up, not in just one.
class Pace {
 public:
  // `rate` is in requests a second, or 0 for full speed: each is due as it is asked for.
  Pace(Clock::time_point start, Seconds length, double rate);

  // Waits until the next request is due. Nothing if that is not before the end.
  std::optional<Turn> Next();

  // Brings the end forward to now.
  void End();

  Clock::time_point end() const { return end_; }

 private:
  const Clock::time_point start_;
  const Seconds length_;
  const double rate_;
  std::atomic<Clock::time_point> end_;
  std::atomic<uint64_t> next_ = 0;
};

}  // namespace keiro::load

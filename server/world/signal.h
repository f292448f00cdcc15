#pragma once

#include <condition_variable>
#include <mutex>
#include <utility>

#include "server/world/clock.h"

namespace keiro::world {

// Tells one waiting thread that there is something new to look at. Thread-safe.
class Signal {
 public:
  void Raise() {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(raised_, true)) changed_.notify_one();
  }

  // Returns at `deadline`, or once it has been raised since the last wait.
  void WaitUntil(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, deadline, [this] { return raised_; });
    raised_ = false;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool raised_ = false;
};

}  // namespace keiro::world

// How pursuits that have a budget of time share the cores.
//
// They cannot wait in the line that other calls do, which knows no deadlines. So they have seats of
// their own, fewer than there are cores, and path queries always find a core free of them. One that
// is seated leaves early in proportion to how many wait, and one that gets no seat in time answers
// with no search.

#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "server/world/clock.h"

namespace keiro::world {

// Thread-safe.
class ThinkingSeats {
 private:
  friend class ThinkingTime;

  std::mutex mutex_;
  std::condition_variable freed_;
  int taken_ = 0;
  std::atomic<int> waiting_ = 0;
};

// One tick's share. It costs nothing until it is first asked.
class ThinkingTime {
 public:
  ThinkingTime(ThinkingSeats& seats, int cores, Clock::time_point deadline);
  ~ThinkingTime();
  ThinkingTime(const ThinkingTime&) = delete;
  ThinkingTime& operator=(const ThinkingTime&) = delete;

  // Whether to think on. The first call waits for a seat, until the deadline at most.
  bool IsLeft();

 private:
  bool TakeSeat();

  ThinkingSeats& seats_;
  const int most_seats_;
  const Clock::time_point deadline_;
  bool seated_ = false;
  Clock::time_point since_;
};

}  // namespace keiro::world

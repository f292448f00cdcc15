#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "server/world/clock.h"

namespace keiro::world {

enum class Priority { kNormal, kBelowQueries };

// Threads that run jobs. Thread-safe.
class Background {
 public:
  Background(int threads, Priority priority);

  // Waits for the jobs that are running, and drops the rest.
  ~Background();

  // Runs `job` at `due` or later.
  void Post(Clock::time_point due, std::function<void()> job);

 private:
  void Work(Priority priority);

  std::mutex mutex_;
  std::condition_variable changed_;
  bool stopping_ = false;
  std::multimap<Clock::time_point, std::function<void()>> jobs_;
  std::vector<std::jthread> threads_;
};

}  // namespace keiro::world

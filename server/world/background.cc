#include "server/world/background.h"

#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace keiro::world {

Background::Background(int threads, Priority priority) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this, priority] { Work(priority); });
}

Background::~Background() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
}

void Background::Post(Clock::time_point due, std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  jobs_.emplace(due, std::move(job));
  changed_.notify_all();
}

void Background::Work(Priority priority) {
  constexpr int kNiceness = 10;
  if (priority == Priority::kBelowQueries) setpriority(PRIO_PROCESS, gettid(), kNiceness);
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (jobs_.empty()) {
      changed_.wait(lock);
    } else if (const Clock::time_point due = jobs_.begin()->first; due > Clock::now()) {
      changed_.wait_until(lock, due);
    } else {
      auto job = jobs_.extract(jobs_.begin());
      lock.unlock();
      std::exchange(job.mapped(), nullptr)();
      lock.lock();
    }
  }
}

}  // namespace keiro::world

#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"

namespace keiro::store {

// Lets many threads share one trip to a database.
//
// Jobs gather in order while a batch runs, and then one of the threads that wait for them runs them
// all. So a job's batch begins after it was added, and a lone job waits for no other thread.
// Thread-safe.
template <typename Job>
class Batcher {
  struct Batch {
    std::vector<std::shared_ptr<Job>> jobs;
    bool done = false;
    std::condition_variable changed;
  };

 public:
  using Jobs = std::span<const std::shared_ptr<Job>>;
  using Ticket = std::shared_ptr<Batch>;

  explicit Batcher(std::function<void(Jobs)> run) : run_(std::move(run)) {}

  // Someone must await the ticket.
  Ticket Add(std::shared_ptr<Job> job) {
    const std::lock_guard lock(mutex_);
    open_->jobs.push_back(std::move(job));
    return open_;
  }

  // Returns once the job has been run. Any number of threads may await one.
  void Await(const Ticket& batch) {
    std::unique_lock lock(mutex_);
    batch->changed.wait(lock, [&] { return batch->done || !running_; });
    if (batch->done) return;
    open_ = std::make_shared<Batch>();
    running_ = true;
    lock.unlock();
    const absl::Cleanup finish = [&] {
      lock.lock();
      batch->done = true;
      running_ = false;
      const Ticket next = open_;
      lock.unlock();
      next->changed.notify_one();
      batch->changed.notify_all();
    };
    run_(std::exchange(batch->jobs, {}));
  }

 private:
  const std::function<void(Jobs)> run_;
  std::mutex mutex_;
  bool running_ = false;
  Ticket open_ = std::make_shared<Batch>();
};

}  // namespace keiro::store

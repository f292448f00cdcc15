#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

#include "absl/status/status.h"
#include "server/store/batcher.h"
#include "server/store/store.h"

namespace keiro::store {

// Commits the writes of many threads together, in order, so that they share a sync. Thread-safe.
class Committer {
 public:
  // Told of each commit that is not a Conflict.
  using Observer = std::function<void(size_t writes, std::chrono::steady_clock::duration, bool ok)>;

  // A write on its way.
  class Pending {
   public:
    // Whether it may still be stored, or have been stored but not yet announced.
    bool in_flight() const { return !done_; }

   private:
    friend class Committer;

    Write write_;
    std::shared_ptr<const Pending> basis_;
    std::function<void()> on_stored_;
    Batcher<Pending>::Ticket ticket_;
    absl::Status status_ = absl::InternalError("the commit was cut short");
    std::atomic<bool> done_ = false;
  };

  Committer(Store& store, Observer on_commit);

  // Queues a write, which someone must then await. One that was made on a `basis` that is still in
  // flight is a Conflict if that fails. Each `on_stored` is called in the order of the writes.
  std::shared_ptr<Pending> Submit(Write write, std::shared_ptr<const Pending> basis = nullptr,
                                  std::function<void()> on_stored = nullptr);
  absl::Status Await(const Pending& pending);

  absl::Status Commit(Write write) { return Await(*Submit(std::move(write))); }

 private:
  void CommitAll(Batcher<Pending>::Jobs jobs);

  Store& store_;
  const Observer on_commit_;
  Batcher<Pending> batcher_;
};

}  // namespace keiro::store

#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace keiro::route {

// Keeps scratch memory, such as a Searcher, warm between calls, whichever threads those arrive on.
// Thread-safe.
template <typename Scratch>
class ScratchPool {
  struct Return {
    ScratchPool* pool;
    void operator()(Scratch* scratch) const { pool->Keep(std::unique_ptr<Scratch>(scratch)); }
  };

 public:
  // It must not outlive the pool.
  using Lease = std::unique_ptr<Scratch, Return>;

  Lease Take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<Scratch>());
    Lease lease(idle_.back().release(), {this});
    idle_.pop_back();
    return lease;
  }

 private:
  // One huge search, or one burst of calls, should not hold its memory for good.
  static constexpr size_t kMostBytesKept = size_t{64} << 20;

  void Keep(std::unique_ptr<Scratch> scratch) {
    if (scratch->bytes() > kMostBytesKept) return;
    const std::lock_guard lock(mutex_);
    if (idle_.size() < most_kept_) idle_.push_back(std::move(scratch));
  }

  const size_t most_kept_ = 2 + 2 * std::thread::hardware_concurrency();
  std::mutex mutex_;
  std::vector<std::unique_ptr<Scratch>> idle_;
};

}  // namespace keiro::route

#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "server/search/interrupt.h"

namespace keiro::route {

// Keeps scratch memory, such as a Searcher, warm between calls, whichever threads those arrive on.
// Thread-safe.
template <typename Scratch>
class ScratchPool {
  struct Return {
    ScratchPool* pool;
    void operator()(Scratch* scratch) const {
      pool->Keep(std::unique_ptr<Scratch>(scratch));
      search::Interrupt::Pause();
    }
  };

 public:
  // It must not outlive the pool. Its end pauses the interrupt in force.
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
  // With less memory than this to spare, none is kept.
  static constexpr size_t kLeastSpareBytes = size_t{4} << 20;
  // Calls that wait their turn each hold one, so one may take only so small a part of what is
  // spare.
  static constexpr size_t kSpareShares = 32;

  void Keep(std::unique_ptr<Scratch> scratch) {
    const size_t spare = search::Interrupt::SpareBytes();
    std::vector<std::unique_ptr<Scratch>> dropped;  // Freed after the lock is.
    const std::lock_guard lock(mutex_);
    if (spare < kLeastSpareBytes) {
      dropped.swap(idle_);
    } else if (scratch->bytes() <= std::min(kMostBytesKept, spare / kSpareShares)) {
      const auto place = std::ranges::upper_bound(idle_, scratch->bytes(), {},
                                                  [](const auto& idle) { return idle->bytes(); });
      idle_.insert(place, std::move(scratch));
      if (idle_.size() <= most_kept_) return;
      dropped.push_back(std::move(idle_.front()));
      idle_.erase(idle_.begin());
    }
  }

  const size_t most_kept_ = 2 + 2 * std::thread::hardware_concurrency();
  std::mutex mutex_;
  // The largest is last and is taken first, so that few grow large and a burst displaces none of
  // them.
  std::vector<std::unique_ptr<Scratch>> idle_;
};

}  // namespace keiro::route

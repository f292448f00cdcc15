#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/route/view.h"

namespace keiro::route {

// The views of one map and its forks, under one set of rules.
//
// Readers of the same version share a view, and one that nobody is reading is moved to the version
// that is wanted next. So there are about as many views as versions being read at once, however
// many threads and forks there are, and a new version costs its difference from an old one.
// Thread-safe.
class ViewPool {
  struct Slot;

  class Release {
   public:
    Release(ViewPool& pool, Slot& slot) : pool_(&pool), slot_(&slot) {}
    void operator()(const View* view) const;

   private:
    ViewPool* pool_;
    Slot* slot_;
  };

 public:
  // Keeps a view still. It must not outlive the pool.
  using Lease = std::unique_ptr<const View, Release>;

  // The first view of a new map is paid for with the map. Any other is demanded of the interrupt.
  explicit ViewPool(grid::Rules rules, bool of_new_map = false)
      : rules_(std::move(rules)), of_new_map_(of_new_map) {}

  const grid::Rules& rules() const { return rules_; }

  // A view of `map` with these indexes. `owner` tells forks apart: one's last view is the nearest
  // to its next.
  Lease Open(const grid::Map& map, const Indexes& indexes, const void* owner = nullptr);

  // Brings the owner's idle views up to `map` and `indexes`, so that no query has to free the old.
  void Refresh(const grid::Map& map, const Indexes& indexes, const void* owner);
  // Frees the owner's idle views, unless no other would be left.
  void Forget(const void* owner);

 private:
  struct Slot {
    Indexes indexes = {};
    bool ready = false;
    int readers = 0;
    std::optional<View> view = std::nullopt;
  };
  // What a slot is looked up by. These lie side by side, since hundreds of forks may have one each.
  struct Entry {
    // What it shows, or while it is not ready, what its one reader is making it show.
    uint64_t map = 0;
    const void* owner = nullptr;
    std::unique_ptr<Slot> slot = std::make_unique<Slot>();
  };
  using Entries = std::vector<Entry>;

  // These need `mutex_` held.
  Entries::iterator FindIdle(const void* owner);
  // Lets go of the lock while it works, so that no other version waits for this one.
  Lease Move(Entry& entry, const grid::Map& map, const Indexes& indexes,
             std::unique_lock<std::mutex> lock);

  const grid::Rules rules_;
  const bool of_new_map_;
  std::mutex mutex_;
  std::condition_variable readied_;
  size_t most_kept_ = 0;  // Known once there is a view.
  Entries entries_;       // The most recently opened first.
};

// The pools of one map and its forks, each for as long as any of them uses it. Thread-safe.
class ViewPools {
 public:
  std::shared_ptr<ViewPool> For(const grid::Rules& rules);

 private:
  std::mutex mutex_;
  std::vector<std::weak_ptr<ViewPool>> pools_;
};

}  // namespace keiro::route

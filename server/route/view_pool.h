#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/route/view.h"

namespace keiro::route {

// The views of one profile of one map.
//
// Readers of the same version share a view, and one that nobody is reading is moved to the version
// that is wanted next. So there are as many views as versions being read at once, however many
// threads there are, and a new version costs its difference from an old one. Thread-safe.
class ViewPool {
  struct Slot;

  class Release {
   public:
    Release(ViewPool& pool, std::list<Slot>::iterator slot) : pool_(&pool), slot_(slot) {}
    void operator()(const View* view) const;

   private:
    ViewPool* pool_;
    std::list<Slot>::iterator slot_;
  };

 public:
  // Keeps a view still. It must not outlive the pool.
  using Lease = std::unique_ptr<const View, Release>;

  explicit ViewPool(const grid::Profile& profile) : profile_(profile) {}

  const grid::Profile& profile() const { return profile_; }

  // A view of `map` with the latest indexes.
  Lease Open(const grid::Map& map);

  Indexes indexes() const;

  // Replaces the indexes with ones that are up to date with `map`.
  void Publish(const grid::Map& map, Indexes indexes);

 private:
  struct Slot {
    View view;
    int readers = 0;
  };

  const grid::Profile profile_;
  mutable std::mutex mutex_;
  Indexes indexes_;
  std::list<Slot> slots_;  // The most recently opened first.
};

}  // namespace keiro::route

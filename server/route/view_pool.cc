#include "server/route/view_pool.h"

#include <algorithm>
#include <utility>

namespace keiro::route {
namespace {

// A steady stream of edits and queries needs two views: one being read while the other is moved.
constexpr size_t kViewsKept = 2;

}  // namespace

ViewPool::Lease ViewPool::Open(const grid::Map& map) {
  const std::lock_guard lock(mutex_);
  auto slot = std::ranges::find_if(slots_, [&](Slot& s) { return s.view.Shows(map, indexes_); });
  if (slot == slots_.end()) {
    slot = std::ranges::find(slots_, 0, &Slot::readers);
    if (slot == slots_.end()) {
      slot = slots_.insert(slot,
                           {slots_.empty() ? View(map, profile_, indexes_) : slots_.front().view});
    }
    slot->view.MoveTo(map, indexes_);
  }
  slots_.splice(slots_.begin(), slots_, slot);
  ++slot->readers;
  return {&slot->view, Release(*this, slot)};
}

void ViewPool::Release::operator()(const View* /*view*/) const {
  std::list<Slot> spare;  // Freed after the lock is.
  const std::lock_guard lock(pool_->mutex_);
  std::list<Slot>& slots = pool_->slots_;
  if (--slot_->readers == 0 && slots.size() > kViewsKept && slot_ != slots.begin()) {
    spare.splice(spare.end(), slots, slot_);
  }
}

Indexes ViewPool::indexes() const {
  const std::lock_guard lock(mutex_);
  return indexes_;
}

void ViewPool::Publish(const grid::Map& map, Indexes indexes) {
  const std::lock_guard lock(mutex_);
  std::swap(indexes_, indexes);
  // Idle views let go of the old indexes now, so that no query has to free them.
  for (auto& [view, readers] : slots_) {
    if (readers > 0) continue;
    view.MoveTo(view.board().map().edits() > map.edits() ? view.board().map() : map, indexes_);
  }
}

}  // namespace keiro::route

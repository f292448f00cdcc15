#include "server/route/view_pool.h"

#include <algorithm>
#include <utility>

namespace keiro::route {
namespace {

// A steady stream of edits and queries needs two views: one being read while the other is moved.
constexpr size_t kViewsKept = 2;
// The forks of a small map keep a view each, and those of a large one take turns.
constexpr size_t kBoardBytesKept = size_t{1} << 20;
constexpr size_t kMostViewsKept = 256;

}  // namespace

ViewPool::Lease ViewPool::Open(const grid::Map& map, const Indexes& indexes, const void* owner) {
  const std::lock_guard lock(mutex_);
  auto slot = std::ranges::find_if(slots_, [&](Slot& s) { return s.view.Shows(map, indexes); });
  if (slot == slots_.end()) {
    slot = FindIdle(owner);
    if (slot == slots_.end()) {
      slot =
          slots_.insert(slot, {slots_.empty() ? View(map, rules_, indexes) : slots_.front().view});
    }
    slot->view.MoveTo(map, indexes);
    slot->owner = owner;
  }
  slots_.splice(slots_.begin(), slots_, slot);
  ++slot->readers;
  return {&slot->view, Release(*this, slot)};
}

// The owner's own, or else, if there is no room for another view, the one that has been idle
// longest.
std::list<ViewPool::Slot>::iterator ViewPool::FindIdle(const void* owner) {
  auto oldest = slots_.end();
  for (auto slot = slots_.begin(); slot != slots_.end(); ++slot) {
    if (slot->readers > 0) continue;
    if (slot->owner == owner) return slot;
    oldest = slot;
  }
  return oldest != slots_.end() && slots_.size() >= MostKept() ? oldest : slots_.end();
}

size_t ViewPool::MostKept() const {
  return std::clamp(kBoardBytesKept / slots_.front().view.board().bytes(), kViewsKept,
                    kMostViewsKept);
}

void ViewPool::Release::operator()(const View* /*view*/) const {
  std::list<Slot> spare;  // Freed after the lock is.
  const std::lock_guard lock(pool_->mutex_);
  std::list<Slot>& slots = pool_->slots_;
  if (--slot_->readers > 0 || slots.size() <= kViewsKept || slot_ == slots.begin()) return;
  if (slots.size() > pool_->MostKept() ||
      std::cmp_greater(std::ranges::count(slots, slot_->owner, &Slot::owner), kViewsKept)) {
    spare.splice(spare.end(), slots, slot_);
  }
}

void ViewPool::Refresh(const grid::Map& map, const Indexes& indexes, const void* owner) {
  const std::lock_guard lock(mutex_);
  for (Slot& slot : slots_) {
    if (slot.readers > 0 || slot.owner != owner) continue;
    const grid::Map& shown = slot.view.board().map();
    slot.view.MoveTo(shown.edits() > map.edits() ? shown : map, indexes);
  }
}

void ViewPool::Forget(const void* owner) {
  const std::lock_guard lock(mutex_);
  const auto is_idle = [&](const Slot& slot) { return slot.readers == 0 && slot.owner == owner; };
  if (!std::ranges::all_of(slots_, is_idle)) slots_.remove_if(is_idle);
}

std::shared_ptr<ViewPool> ViewPools::For(const grid::Rules& rules) {
  const std::lock_guard lock(mutex_);
  std::erase_if(pools_, [](const std::weak_ptr<ViewPool>& pool) { return pool.expired(); });
  for (const std::weak_ptr<ViewPool>& weak : pools_) {
    if (std::shared_ptr<ViewPool> pool = weak.lock(); pool != nullptr && pool->rules() == rules)
      return pool;
  }
  auto pool = std::make_shared<ViewPool>(rules);
  pools_.push_back(pool);
  return pool;
}

}  // namespace keiro::route

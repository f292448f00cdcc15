#include "server/route/view_pool.h"

#include <algorithm>
#include <utility>

#include "server/search/interrupt.h"

namespace keiro::route {
namespace {

// A steady stream of edits and queries needs two views: one being read while the other is moved.
constexpr size_t kViewsKept = 2;
// The forks of a small map keep a view each, and those of a large one take turns.
constexpr size_t kBoardBytesKept = size_t{1} << 22;
constexpr size_t kMostViewsKept = 256;

}  // namespace

ViewPool::Lease ViewPool::Open(const grid::Map& map, const Indexes& indexes, const void* owner) {
  std::unique_lock lock(mutex_);
  auto slot = std::ranges::find_if(
      slots_, [&](const Slot& s) { return s.map == map.id() && s.indexes == indexes; });
  const bool shown = slot != slots_.end();
  if (!shown) slot = FindIdle(owner);
  if (slot == slots_.end()) {
    if (!slots_.empty() || !of_new_map_) {
      search::Interrupt::Demand(View::BytesFor(map.shape(), rules_.weights.uniform()),
                                slots_.empty() ? search::Need::kLasting : search::Need::kPassing);
    }
    slot = slots_.emplace(slot);
  }
  slots_.splice(slots_.begin(), slots_, slot);
  if (!shown) {
    slot->owner = owner;
    return Move(slot, map, indexes, std::move(lock));
  }
  ++slot->readers;
  readied_.wait(lock, [&] { return slot->ready; });
  return {&*slot->view, Release(*this, slot)};
}

ViewPool::Lease ViewPool::Move(Slots::iterator slot, const grid::Map& map, const Indexes& indexes,
                               std::unique_lock<std::mutex> lock) {
  slot->map = map.id();
  slot->indexes = indexes;
  slot->ready = false;
  ++slot->readers;
  // A new view is quicker to copy than to lay out.
  Lease model(nullptr, Release(*this, slot));
  if (const auto other = std::ranges::find(slots_, true, &Slot::ready);
      !slot->view.has_value() && other != slots_.end()) {
    ++other->readers;
    model = {&*other->view, Release(*this, other)};
  }
  lock.unlock();

  if (model != nullptr) slot->view = *model;
  model.reset();
  if (slot->view.has_value()) {
    slot->view->MoveTo(map, indexes);
  } else {
    slot->view.emplace(map, rules_, indexes);
  }

  lock.lock();
  most_kept_ =
      std::clamp(kBoardBytesKept / slot->view->board().bytes(), 2 * kViewsKept, kMostViewsKept);
  slot->ready = true;
  if (slot->readers > 1) readied_.notify_all();
  lock.unlock();
  return {&*slot->view, Release(*this, slot)};
}

// The owner's own, or else, if there is no room for another view, the one that has been idle
// longest.
ViewPool::Slots::iterator ViewPool::FindIdle(const void* owner) {
  auto oldest = slots_.end();
  for (auto slot = slots_.begin(); slot != slots_.end(); ++slot) {
    if (slot->readers > 0) continue;
    if (slot->owner == owner) return slot;
    oldest = slot;
  }
  return slots_.size() >= most_kept_ ? oldest : slots_.end();
}

void ViewPool::Release::operator()(const View* /*view*/) const {
  Slots spare;  // Freed after the lock is.
  const std::lock_guard lock(pool_->mutex_);
  Slots& slots = pool_->slots_;
  if (--slot_->readers > 0 || slots.size() <= kViewsKept || slot_ == slots.begin()) return;
  if (slots.size() > pool_->most_kept_ ||
      std::cmp_greater(std::ranges::count(slots, slot_->owner, &Slot::owner), kViewsKept)) {
    spare.splice(spare.end(), slots, slot_);
  }
}

void ViewPool::Refresh(const grid::Map& map, const Indexes& indexes, const void* owner) {
  while (true) {
    std::unique_lock lock(mutex_);
    const auto slot = std::ranges::find_if(slots_, [&](const Slot& s) {
      return s.readers == 0 && s.owner == owner && s.indexes != indexes;
    });
    if (slot == slots_.end()) return;
    const grid::Map shown = slot->view->board().map();
    Move(slot, shown.edits() > map.edits() ? shown : map, indexes, std::move(lock));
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
  auto pool = std::make_shared<ViewPool>(rules, /*of_new_map=*/pools_.empty());
  pools_.push_back(pool);
  return pool;
}

}  // namespace keiro::route

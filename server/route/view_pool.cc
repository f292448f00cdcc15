#include "server/route/view_pool.h"

#include <algorithm>
#include <utility>

#include "server/search/interrupt.h"

namespace keiro::route {
namespace {

// A steady stream of edits and queries needs one view to read while another is moved, and a third
// for as long as a slow search holds an old version.
constexpr size_t kViewsKept = 3;
// The forks of a small map keep a view each, and those of a large one take turns.
constexpr size_t kBoardBytesKept = size_t{1} << 22;
constexpr size_t kLeastViewsKept = 4;
constexpr size_t kMostViewsKept = 256;

}  // namespace

ViewPool::Lease ViewPool::Open(const grid::Map& map, const Indexes& indexes, const void* owner) {
  std::unique_lock lock(mutex_);
  auto entry = std::ranges::find_if(
      entries_, [&](const Entry& e) { return e.map == map.id() && e.slot->indexes == indexes; });
  const bool shown = entry != entries_.end();
  if (!shown) entry = FindIdle(owner);
  if (entry == entries_.end()) {
    if (!entries_.empty() || !of_new_map_) {
      search::Interrupt::Demand(View::BytesFor(map.shape(), rules_.weights.uniform()),
                                entries_.empty() ? search::Need::kLasting : search::Need::kPassing);
    }
    entry = entries_.emplace(entry);
  }
  std::rotate(entries_.begin(), entry, entry + 1);
  if (!shown) {
    entries_.front().owner = owner;
    return Move(entries_.front(), map, indexes, std::move(lock));
  }
  Slot& slot = *entries_.front().slot;
  ++slot.readers;
  readied_.wait(lock, [&] { return slot.ready; });
  return {&*slot.view, Release(*this, slot)};
}

ViewPool::Lease ViewPool::Move(Entry& entry, const grid::Map& map, const Indexes& indexes,
                               std::unique_lock<std::mutex> lock) {
  entry.map = map.id();
  Slot& slot = *entry.slot;
  slot.indexes = indexes;
  slot.ready = false;
  ++slot.readers;
  // A new view is quicker to copy than to lay out.
  Lease model(nullptr, Release(*this, slot));
  if (const auto other =
          std::ranges::find_if(entries_, [](const Entry& e) { return e.slot->ready; });
      !slot.view.has_value() && other != entries_.end()) {
    ++other->slot->readers;
    model = {&*other->slot->view, Release(*this, *other->slot)};
  }
  lock.unlock();

  if (model != nullptr) slot.view = *model;
  model.reset();
  if (slot.view.has_value()) {
    slot.view->MoveTo(map, indexes);
  } else {
    slot.view.emplace(map, rules_, indexes);
  }

  lock.lock();
  most_kept_ =
      std::clamp(kBoardBytesKept / slot.view->board().bytes(), kLeastViewsKept, kMostViewsKept);
  slot.ready = true;
  if (slot.readers > 1) readied_.notify_all();
  lock.unlock();
  return {&*slot.view, Release(*this, slot)};
}

// The owner's own, or else, if there is no room for another view, the one that has been idle
// longest.
ViewPool::Entries::iterator ViewPool::FindIdle(const void* owner) {
  const auto is_idle = [](const Entry& entry) { return entry.slot->readers == 0; };
  const auto own = std::ranges::find_if(
      entries_, [&](const Entry& e) { return e.owner == owner && is_idle(e); });
  if (own != entries_.end() || entries_.size() < most_kept_) return own;
  const auto oldest = std::find_if(entries_.rbegin(), entries_.rend(), is_idle);
  return oldest == entries_.rend() ? entries_.end() : oldest.base() - 1;
}

void ViewPool::Release::operator()(const View* /*view*/) const {
  std::unique_ptr<Slot> spare;  // Freed after the lock is.
  const std::lock_guard lock(pool_->mutex_);
  Entries& entries = pool_->entries_;
  if (--slot_->readers > 0 || entries.size() <= kViewsKept) return;
  const auto own =
      std::ranges::find_if(entries, [&](const Entry& entry) { return entry.slot.get() == slot_; });
  if (own == entries.begin()) return;
  if (entries.size() > pool_->most_kept_ ||
      std::cmp_greater(std::ranges::count(entries, own->owner, &Entry::owner), kViewsKept)) {
    spare = std::move(own->slot);
    entries.erase(own);
  }
}

void ViewPool::Refresh(const grid::Map& map, const Indexes& indexes, const void* owner) {
  while (true) {
    std::unique_lock lock(mutex_);
    const auto entry = std::ranges::find_if(entries_, [&](const Entry& e) {
      return e.owner == owner && e.slot->readers == 0 && e.slot->indexes != indexes;
    });
    if (entry == entries_.end()) return;
    const grid::Map shown = entry->slot->view->board().map();
    Move(*entry, shown.edits() > map.edits() ? shown : map, indexes, std::move(lock));
  }
}

void ViewPool::Forget(const void* owner) {
  const std::lock_guard lock(mutex_);
  const auto is_idle = [&](const Entry& e) { return e.owner == owner && e.slot->readers == 0; };
  if (!std::ranges::all_of(entries_, is_idle)) std::erase_if(entries_, is_idle);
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

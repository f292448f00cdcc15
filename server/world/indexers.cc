#include "server/world/indexers.h"

#include <algorithm>
#include <utility>

namespace keiro::world {
namespace {

// Beside one for each of the map's profiles. The least recently used gives way.
constexpr int kSpareIndexers = 8;

// Whether it is one of the map's profiles, with nothing changed.
bool IsNamed(const grid::Overrides& profile) { return profile == grid::Overrides{profile.name}; }

}  // namespace

absl::StatusOr<grid::Rules> RulesOn(const grid::Map& map, const grid::Overrides& profile) {
  const absl::StatusOr<grid::Profile> resolved = map.Resolve(profile);
  if (!resolved.ok()) return resolved.status();
  grid::Rules rules = grid::Rules::Of(map, *resolved);
  if (absl::Status status = rules.CheckFits(map.shape()); !status.ok()) return status;
  return rules;
}

Indexers::Indexers(const grid::Map& map, const IndexResources& resources)
    : resources_(&resources), latest_(map) {
  For(map, grid::Rules::Of(map, map.profile()), {});
}

Indexers Indexers::Fork() const {
  Indexers fork = *this;
  fork.forked_ = true;
  std::erase_if(fork.entries_, [](const Entry& entry) { return !entry.current; });
  for (Entry& entry : fork.entries_) entry.indexer = entry.indexer->Fork();
  return fork;
}

std::shared_ptr<Indexer> Indexers::For(const grid::Map& map, const grid::Rules& rules,
                                       const grid::Overrides& profile) {
  auto entry =
      std::ranges::find_if(entries_, [&](const Entry& e) { return e.indexer->rules() == rules; });
  if (entry == entries_.end()) {
    MakeRoom();
    auto indexer = std::make_shared<Indexer>(map, pools_->For(rules), *resources_);
    if (cancelled_) indexer->Cancel();
    entry = entries_.insert(entries_.end(), {std::move(indexer), profile, /*current=*/false});
  }
  if (!entry->current || (entry != entries_.begin() && IsNamed(profile) &&
                          !IsNamed(entry->profile) && map.PricedAlike(latest_))) {
    entry->profile = profile;
    entry->current = IsCurrent(*entry);
    if (entry->current) entry->indexer->Follow(latest_, Clock::now());
  }
  if (entry == entries_.begin()) return own();
  std::rotate(entries_.begin() + 1, entry, entry + 1);
  return entries_[1].indexer;
}

void Indexers::MakeRoom() {
  const auto is_spare = [](const Entry& entry) {
    return !entry.current || !IsNamed(entry.profile);
  };
  if (entries_.empty() ||
      std::count_if(entries_.begin() + 1, entries_.end(), is_spare) < kSpareIndexers)
    return;
  const auto oldest = std::find_if(entries_.rbegin(), entries_.rend(), is_spare);
  oldest->indexer->Cancel();
  entries_.erase(oldest.base() - 1);
}

bool Indexers::IsCurrent(const Entry& entry) const {
  const absl::StatusOr<grid::Rules> rules = RulesOn(latest_, entry.profile);
  return rules.ok() && *rules == entry.indexer->rules();
}

void Indexers::Follow(const grid::Map& map, Clock::time_point now) {
  const bool repriced = !map.PricedAlike(latest_);
  latest_ = map;
  if (repriced) {
    // Rules that are left behind keep their indexes until the next such edit, which may undo this
    // one. But a map that gets its links or weights straight after loading has no use for them.
    std::erase_if(entries_, [&](Entry& entry) {
      const bool was_current = std::exchange(entry.current, IsCurrent(entry));
      if (!was_current && !entry.current) entry.indexer->Cancel();
      return !was_current && !entry.current;
    });
    if (!entries_.front().current) {
      For(map, grid::Rules::Of(map, map.profile()), {});
      std::swap(entries_[0], entries_[1]);
      entries_.front().profile = {};
      if (entries_[1].indexer->IsUntouched()) {
        entries_[1].indexer->Cancel();
        entries_.erase(entries_.begin() + 1);
      }
      if (!forked_) own()->Await(map, {});
    }
  }
  for (const Entry& entry : entries_) {
    if (entry.current) entry.indexer->Follow(map, now);
  }
}

size_t Indexers::bytes() const {
  size_t bytes = 0;
  for (const Entry& entry : entries_) bytes += entry.indexer->Report(latest_).bytes;
  return bytes;
}

void Indexers::Cancel() {
  cancelled_ = true;
  for (const Entry& entry : entries_) entry.indexer->Cancel();
}

}  // namespace keiro::world

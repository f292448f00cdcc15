#include "server/world/live_map.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/strings/str_format.h"

namespace keiro::world {
namespace {

// Profiles that queries have asked for, beside the map's own. The least recently used gives way.
constexpr size_t kMostOtherProfiles = 8;

constexpr size_t kMostEditTimes = 1024;
constexpr size_t kMostKeptVersions = 64;
constexpr auto kKeepFor = std::chrono::minutes(1);

}  // namespace

LiveMap::LiveMap(std::string name, Version first, const IndexResources& resources)
    : name_(std::move(name)),
      resources_(resources),
      own_indexer_(std::make_shared<Indexer>(first.map, first.map.profile(), resources)),
      latest_(std::move(first)) {
  Read();  // Lays out the first view, so that no query has to.
  AwaitIndexes(latest_, {});
}

Version LiveMap::Latest() const {
  const std::lock_guard lock(mutex_);
  return latest_;
}

absl::StatusOr<Snapshot> LiveMap::Read(const grid::Profile& profile) {
  if (profile == this->profile()) return Read();
  std::shared_ptr<Indexer> evicted;  // Freed after the lock is.
  std::unique_lock lock(mutex_);
  auto found = std::ranges::find_if(
      other_indexers_, [&](const auto& indexer) { return indexer->views().profile() == profile; });
  if (found == other_indexers_.end()) {
    absl::Status fits = grid::ReducedWeights(profile).CheckFits(latest_.map.extent());
    if (!fits.ok()) return fits;
    if (other_indexers_.size() == kMostOtherProfiles) {
      evicted = std::move(other_indexers_.back());
      evicted->Cancel();
      other_indexers_.pop_back();
    }
    found = other_indexers_.insert(other_indexers_.end(),
                                   std::make_shared<Indexer>(latest_.map, profile, resources_));
    if (retired_) (*found)->Cancel();
  }
  std::rotate(other_indexers_.begin(), found, found + 1);
  const Version version = latest_;
  std::shared_ptr<Indexer> indexer = other_indexers_.front();
  lock.unlock();
  return Snapshot(version, std::move(indexer));
}

absl::StatusOr<Version> LiveMap::Recall(uint64_t number) {
  const std::lock_guard lock(mutex_);
  if (number == 0 || number == latest_.number) return latest_;
  DropExpired();
  const auto found =
      std::ranges::find(kept_, number, [](const Kept& k) { return k.version.number; });
  if (found != kept_.end()) return found->version;
  return absl::AbortedError(absl::StrFormat(
      "map \"%s\" is at version %d, and does not have version %d; read it again from the start",
      name_, latest_.number, number));
}

void LiveMap::Keep(const Version& version) {
  const std::lock_guard lock(mutex_);
  std::erase_if(kept_, [&](const Kept& kept) { return kept.version.number == version.number; });
  if (kept_.size() == kMostKeptVersions) kept_.erase(kept_.begin());
  kept_.push_back({version, Clock::now() + kKeepFor});
}

void LiveMap::DropExpired() {
  std::erase_if(kept_, [](const Kept& kept) { return kept.until < Clock::now(); });
}

absl::StatusOr<Version> LiveMap::Edit(std::span<const grid::Change> changes,
                                      std::optional<uint64_t> if_version) {
  const std::lock_guard edit_lock(edit_mutex_);
  if (retired_) {
    return absl::AbortedError(
        absl::StrFormat("map \"%s\" was deleted or replaced before the edit could apply", name_));
  }
  const Version old = Latest();
  if (if_version.has_value() && *if_version != old.number) {
    return absl::AbortedError(
        absl::StrFormat("map \"%s\" is at version %d, not %d; read it again and retry the edit",
                        name_, old.number, *if_version));
  }
  absl::StatusOr<grid::Map> edited = old.map.Edit(changes);
  if (!edited.ok()) return edited.status();

  const std::lock_guard lock(mutex_);
  latest_ = {old.number + 1, *std::move(edited)};
  const Clock::time_point now = Clock::now();
  own_indexer_->Follow(latest_.map, now);
  for (const auto& indexer : other_indexers_) indexer->Follow(latest_.map, now);
  DropExpired();
  edit_times_.push_front(now);
  if (edit_times_.size() > kMostEditTimes) edit_times_.pop_back();
  RaiseSignals();
  return latest_;
}

void LiveMap::Subscribe(std::weak_ptr<Signal> signal) {
  const std::lock_guard lock(mutex_);
  std::erase_if(signals_, [](const std::weak_ptr<Signal>& old) { return old.expired(); });
  signals_.push_back(std::move(signal));
}

void LiveMap::RaiseSignals() {
  for (const std::weak_ptr<Signal>& weak : signals_) {
    if (const std::shared_ptr<Signal> signal = weak.lock()) signal->Raise();
  }
}

Clock::time_point LiveMap::TimeOf(uint64_t version) const {
  const std::lock_guard lock(mutex_);
  return edit_times_[std::min(latest_.number - version, edit_times_.size() - 1)];
}

IndexReport LiveMap::ReportIndexes(const Version& version) const {
  IndexReport report = own_indexer_->Report(version.map);
  const std::lock_guard lock(mutex_);
  for (const auto& indexer : other_indexers_) report.bytes += indexer->Report(version.map).bytes;
  return report;
}

uint64_t LiveMap::Retire() {
  const std::scoped_lock locks(edit_mutex_, mutex_);
  retired_ = true;
  RaiseSignals();
  own_indexer_->Cancel();
  for (const auto& indexer : other_indexers_) indexer->Cancel();
  return latest_.number;
}

}  // namespace keiro::world

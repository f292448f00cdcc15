#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/change.h"
#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/world/indexer.h"
#include "server/world/signal.h"
#include "server/world/snapshot.h"

namespace keiro::world {

// A named map that is being edited and searched.
//
// Edits take turns, and each publishes a new version when it is whole. Readers take the latest
// version and keep it as long as they like, so neither waits for the other. Thread-safe.
class LiveMap {
 public:
  LiveMap(std::string name, Version first, const IndexResources& resources);

  const std::string& name() const { return name_; }
  const grid::Profile& profile() const { return own_indexer_->views().profile(); }

  Version Latest() const;

  // The latest version, for searching.
  Snapshot Read() const { return {Latest(), own_indexer_}; }
  absl::StatusOr<Snapshot> Read(const grid::Profile& profile);

  // For reading in pages: the latest version if `number` is 0, or else one that was kept.
  absl::StatusOr<Version> Recall(uint64_t number);

  // Lets Recall find `version` for the next minute.
  void Keep(const Version& version);

  // Applies all of `changes` or none.
  absl::StatusOr<Version> Edit(std::span<const grid::Change> changes,
                               std::optional<uint64_t> if_version = std::nullopt);

  // Raises `signal` after each edit and on retiring, for as long as anything else holds it.
  void Subscribe(std::weak_ptr<Signal> signal);

  // When the edit that made a version was published. For an old version, some time after that.
  Clock::time_point TimeOf(uint64_t version) const;

  // Its bytes are those of every profile in use, and the rest is of the map's own.
  IndexReport ReportIndexes(const Version& version) const;

  // Asks for every index of `version`, and returns whether they are ready within `patience`.
  bool AwaitIndexes(const Version& version, Clock::duration patience) const {
    return own_indexer_->Await(version.map, patience);
  }

  // Refuses further edits, stops building indexes, and returns the last version's number.
  uint64_t Retire();
  bool retired() const { return retired_; }

 private:
  struct Kept {
    Version version;
    Clock::time_point until;
  };

  // With `mutex_` held.
  void DropExpired();
  void RaiseSignals();

  const std::string name_;
  const IndexResources& resources_;
  const std::shared_ptr<Indexer> own_indexer_;

  std::mutex edit_mutex_;  // Held through an edit, and taken before `mutex_`.

  mutable std::mutex mutex_;
  Version latest_;
  std::atomic<bool> retired_ = false;         // Written with both mutexes held.
  std::deque<Clock::time_point> edit_times_;  // Of the last versions, the latest first.
  std::vector<std::weak_ptr<Signal>> signals_;
  std::vector<std::shared_ptr<Indexer>> other_indexers_;  // The most recently used first.
  std::vector<Kept> kept_;                                // The oldest first.
};

}  // namespace keiro::world

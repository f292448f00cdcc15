#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/grid/change.h"
#include "server/route/scratch_pool.h"
#include "server/route/searcher.h"
#include "server/world/connection.h"
#include "server/world/indexers.h"
#include "server/world/recent_versions.h"
#include "server/world/signal.h"
#include "server/world/snapshot.h"

namespace keiro::world {

// The key of the status payload that holds the index of a connection that an edit would cut.
inline constexpr const char* kCutOffPayload = "keiro-cut-off";

// What the maps of a server share.
struct MapResources {
  IndexResources indexes;
  route::ScratchPool<route::Searcher> searchers = {};
};

// What an edit applies only under.
struct Conditions {
  std::optional<uint64_t> version = std::nullopt;
  std::span<const Connection> keep_connected = {};
  const grid::Overrides* profile = nullptr;  // One that must stay usable.
};

// A named map that is being edited and searched.
//
// Edits take turns, and each publishes a new version when it is whole. Readers take the latest
// version and keep it as long as they like, so neither waits for the other. Thread-safe.
class LiveMap {
 public:
  LiveMap(std::string name, Version first, MapResources& resources);
  // A fork of the latest version of `parent`.
  LiveMap(std::string name, uint64_t first_version, const LiveMap& parent,
          std::optional<Clock::duration> lease);

  const std::string& name() const { return name_; }
  const grid::Shape& shape() const { return shape_; }

  Version Latest() const;
  // The latest version if `number` is 0, or else a recent one.
  absl::StatusOr<Version> Recall(uint64_t number) const;
  // Lets Recall find `version` for the next minute, however many edits come.
  void Keep(const Version& version);
  void DropOldVersions();

  // The latest version, for searching under the default profile.
  Snapshot Read() const;
  // A version as for Recall, under any profile.
  absl::StatusOr<Snapshot> Read(const grid::Overrides& profile, uint64_t number = 0);
  absl::StatusOr<Snapshot> Read(const grid::Overrides& profile, const Version& version);

  // Applies all of `changes` or none.
  absl::StatusOr<Version> Edit(std::span<const grid::Change> changes,
                               const Conditions& conditions = {});

  // Finds each connection's path as if `changes` were made to the latest version, whose number it
  // returns.
  using PathSink =
      absl::FunctionRef<bool(const route::Answer&, const grid::Board&)>;  // False stops it.
  absl::StatusOr<uint64_t> Try(std::span<const grid::Change> changes,
                               std::span<const Connection> connections, PathSink sink);

  // Raises `signal` after each edit and on retiring, for as long as anything else holds it.
  void Subscribe(std::weak_ptr<Signal> signal);

  // When the edit that made a version was published. For an old version, some time after that.
  Clock::time_point TimeOf(uint64_t version) const;

  // Its bytes are those of every profile in use, and the rest is of the default one.
  IndexReport ReportIndexes(const Version& version) const;

  // Asks for every index of `version`, and returns whether they are ready within `patience`.
  absl::StatusOr<bool> AwaitIndexes(const Version& version, Clock::duration patience,
                                    const grid::Overrides& profile = {});

  // How long it lives after it was last renewed, if not for ever.
  std::optional<Clock::duration> lease() const { return lease_; }
  void Renew();
  bool HasExpired() const { return lease_.has_value() && Clock::now() - renewed_.load() > *lease_; }

  // Refuses further edits, stops building indexes, and returns the last version's number.
  uint64_t Retire();
  // Returns `map` with what it inherits from the latest version, and refuses further edits, which
  // it would miss. Call Retire next. If it fails, nothing changes.
  absl::StatusOr<grid::Map> Bequeath(const grid::Map& map);
  bool retired() const { return retired_; }

 private:
  LiveMap(std::string name, uint64_t first_version, const LiveMap& parent,
          std::optional<Clock::duration> lease, const std::lock_guard<std::mutex>& parent_lock);

  absl::StatusOr<std::shared_ptr<Indexer>> IndexerFor(const grid::Map& map,
                                                      const grid::Overrides& profile);
  absl::Status FindPaths(const Version& version, std::span<const Connection> connections,
                         PathSink sink);
  absl::Status CheckConnected(const Version& version, std::span<const Connection> connections);
  void RaiseSignals();  // With `mutex_` held.

  const std::string name_;
  const grid::Shape shape_;
  MapResources& resources_;
  const std::optional<Clock::duration> lease_;
  std::atomic<Clock::time_point> renewed_ = Clock::now();

  std::mutex edit_mutex_;  // Held through an edit, and taken before `mutex_`.
  mutable std::mutex mutex_;
  Version latest_;
  Indexers indexers_;
  std::atomic<bool> retired_ = false;         // Written with `mutex_` held.
  std::deque<Clock::time_point> edit_times_;  // Of the last versions, the latest first.
  std::vector<std::weak_ptr<Signal>> signals_;
  RecentVersions replaced_;  // By edits.
  RecentVersions kept_;
};

}  // namespace keiro::world

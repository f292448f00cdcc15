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
#include "server/store/committer.h"
#include "server/world/connection.h"
#include "server/world/indexers.h"
#include "server/world/receipts.h"
#include "server/world/recent_versions.h"
#include "server/world/signal.h"
#include "server/world/snapshot.h"
#include "server/world/storage.h"

namespace keiro::world {

// The key of the status payload that holds the index of a connection that an edit would cut.
inline constexpr const char* kCutOffPayload = "keiro-cut-off";

// What the maps of a server share.
struct MapResources {
  IndexResources indexes;
  route::ScratchPool<route::Searcher> searchers = {};
  Receipts receipts = {};
};

// What an edit applies only under.
struct Conditions {
  std::optional<uint64_t> version = std::nullopt;
  std::span<const Connection> keep_connected = {};
  const grid::Overrides* profile = nullptr;  // One that must stay usable.
  store::Request request = {};               // One that has not been applied.
};

// What there is to tell of a map at one version.
struct Summary {
  std::string name;
  store::Birth birth;
  Version version;
  IndexReport indexes = {};  // Its bytes are of every profile in use, and the rest of the default.
};

// A named map that is being edited and searched.
//
// Edits take turns, and each publishes a new version when it is whole and stored. An edit need not
// wait for the one before it to be stored, so that many share a sync. Readers take the latest
// version and keep it as long as they like, so neither waits for the other. Thread-safe.
class LiveMap {
 public:
  struct Identity {
    std::string name;
    store::Birth birth;
    Storage* storage = nullptr;  // Null if it is not stored.
  };

  LiveMap(const Identity& identity, Version latest, MapResources& resources);
  // One that begins with the indexes of `kin`, which has the same terrain. Without a version of its
  // own, it is a fork of kin's latest.
  LiveMap(const Identity& identity, const LiveMap& kin,
          std::optional<Version> latest = std::nullopt);

  const std::string& name() const { return name_; }
  const grid::Shape& shape() const { return shape_; }
  const store::Birth& birth() const { return birth_; }
  bool stored() const { return storage_ != nullptr; }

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

  // Takes in whatever was stored before this call. It retires if the store no longer has it.
  absl::Status CatchUp();
  // Whether a head that was just read is of its latest version, so that it need not.
  bool IsAt(const store::Head& head) const;
  // CatchUp, if other servers can have stored anything.
  absl::Status Refresh();
  Clock::time_point refreshed() const { return refreshed_; }
  // Notes what was read from the store to reach its latest version.
  void NoteReplay(const store::Replay& replay);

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

  Summary Summarise(const Version& version) const;

  // Asks for every index of `version`, and returns whether they are ready within `patience`.
  absl::StatusOr<bool> AwaitIndexes(const Version& version, Clock::duration patience,
                                    const grid::Overrides& profile = {});

  // These are of this server's renewals alone.
  void Renew();
  bool RenewedSince(Clock::time_point time) const {
    return birth_.lease && renewed_.load() >= time;
  }
  bool HasExpired() const { return birth_.lease && !RenewedSince(Clock::now() - *birth_.lease); }

  // Refuses further edits, and stops building indexes.
  void Retire();
  // Holds edits back while `take_over` is given the last version, and retires unless that fails.
  absl::Status Succeed(absl::FunctionRef<absl::Status(const Version&)> take_over);
  bool retired() const { return retired_; }

 private:
  // The last edit that was sent to the store.
  struct Tip {
    Version version;
    std::shared_ptr<const store::Committer::Pending> write;
  };

  LiveMap(const Identity& identity, const LiveMap& kin,
          const std::lock_guard<std::mutex>& kin_lock);

  // The version after `old`, if the edit can apply to it.
  absl::StatusOr<Version> Prepare(const Version& old, std::span<const grid::Change> changes,
                                  const Conditions& conditions);
  // One try at storing an edit.
  absl::StatusOr<Version> Append(std::span<const grid::Change> changes,
                                 const Conditions& conditions);
  // Makes it the latest, unless a later one is.
  void Publish(Version next);

  absl::StatusOr<std::shared_ptr<Indexer>> IndexerFor(const grid::Map& map,
                                                      const grid::Overrides& profile);
  // Puts one of a searcher's questions to each connection.
  absl::Status Ask(route::Answer (route::Searcher::*question)(const route::View&,
                                                              const route::Query&),
                   const Version& version, std::span<const Connection> connections, PathSink sink);
  absl::Status CheckConnected(const Version& version, std::span<const Connection> connections);
  void RaiseSignals();  // With `mutex_` held.

  const std::string name_;
  const store::Birth birth_;
  Storage* const storage_;
  const grid::Shape shape_;
  MapResources& resources_;
  // Loading a map from a shared store is no renewal.
  std::atomic<Clock::time_point> renewed_ =
      IsShared(storage_) ? Clock::time_point::min() : Clock::now();
  std::atomic<Clock::time_point> refreshed_ = Clock::now();

  std::mutex edit_mutex_;  // Held while an edit is made. It and the next come before `mutex_`.
  std::mutex catch_up_mutex_;
  std::optional<Tip> tip_;              // Guarded by `edit_mutex_`.
  std::atomic<size_t> log_weight_ = 0;  // Of the edits since the last snapshot.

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

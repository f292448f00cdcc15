#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/pathset/path_graph.h"
#include "server/pathset/scratch.h"
#include "server/route/scratch_pool.h"
#include "server/world/background.h"
#include "server/world/live_map.h"
#include "server/world/roster.h"
#include "server/world/signal.h"
#include "server/world/tenant.h"
#include "server/world/tick.h"

namespace keiro::world {

struct GroupOptions {
  Clock::duration idle = std::chrono::minutes(5);
  size_t most_sessions = 1'000'000;
  size_t most_bytes = size_t{256} << 20;
  size_t most_set_bytes = size_t{1} << 20;
};

// What the groups of a server share.
struct GroupResources {
  // Told what an update repaired and, if an edit had made it necessary, how long ago that was.
  using Observer =
      std::function<void(const RepairCounts&, std::optional<Clock::duration> since_edit)>;

  size_t most_bytes;  // Of all groups together.
  Observer on_update;
  Background& background;
  std::atomic<size_t> bytes = 0;
  std::atomic<size_t> sessions = 0;
  route::ScratchPool<pathset::Scratch> scratch = {};
};

// What a call reported on.
struct Progress {
  uint64_t version = 0;
  uint64_t revision = 0;
  bool more = false;
};

// A game's sessions on one map, under one profile.
//
// Edits never wait for a group. Each call first brings every session up to the map's latest
// version, so no answer is stale, and a group that nobody asks about costs nothing. Sets are built
// in the background, in short turns between calls. Thread-safe.
class Group final : public Tenant, public std::enable_shared_from_this<Group> {
 public:
  class Watch;
  static constexpr const char* kNoun = "group";

  struct Reading {
    uint64_t version = 0;
    std::optional<pathset::PathGraph> paths;  // If they were asked for, and there are any.
    bool complete = true;
  };

  Group(const std::shared_ptr<LiveMap>& home, grid::Overrides profile, GroupOptions options,
        GroupResources& resources);
  ~Group() override;

  // Its map, with every edit that any server acknowledged before this call. Call it first for each
  // request, since the rest know only this server's latest version.
  absl::StatusOr<std::shared_ptr<LiveMap>> Refresh();

  // Applies all of a tick or none, and reports the sessions that changed after `since`, or else
  // those that no such tick has reported.
  absl::StatusOr<Progress> Apply(const Tick& tick, std::optional<uint64_t> since,
                                 bool omit_advances, SessionSink sink);

  absl::StatusOr<Reading> Read(EntityId id, bool with_paths, SessionSink sink);

  // These four are for onlookers, who do not keep it from expiring.
  bool IsOn(const LiveMap& map) const { return &map == home_; }
  const grid::Overrides& profile() const { return profile_; }
  size_t CountSessions() const { return counted_sessions_; }
  // Browses its sessions, and returns the version on which they are exact, unless it has ended.
  std::optional<uint64_t> Peek(SessionVisitor visit);

  // Whether every session's set has been built.
  bool IsSettled();

 private:
  // The rest need the lock.
  void Vacate() override;
  bool IsWatched() const override { return !watches_.empty(); }
  absl::StatusOr<Snapshot> Update(pathset::Scratch& scratch);  // It may end the group.
  size_t MostBytes() const;
  void Account();
  void ScheduleSettling(Clock::time_point due);
  void SettleSome();  // Takes the lock.

  const grid::Overrides profile_;
  const GroupOptions options_;
  GroupResources& resources_;
  const LiveMap* const home_;  // Only to compare, since the map may be gone.

  // Guarded by the tenant's lock.
  std::optional<Roster> roster_;  // Until it ends.
  uint64_t version_;              // That the roster is exact on.
  uint64_t reported_by_ticks_ = 0;
  std::optional<Clock::time_point> settling_due_;
  std::vector<Watch*> watches_;
  size_t counted_bytes_ = 0;  // In `resources_`.
  std::atomic<size_t> counted_sessions_ = 0;
};

// Follows a group, and keeps it from expiring. It holds a cursor, not a queue, so a slow reader
// costs no memory and gets the latest state. For one thread.
class Group::Watch {
 public:
  Watch(std::shared_ptr<Group> group, bool omit_advances);
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  // Reports what is new since the last call, as much as fits in one message: at first, everything.
  absl::StatusOr<Progress> Next(absl::FunctionRef<void(EntityId)> closed, SessionSink sink);

  // Returns at `deadline`, or when there may be something new.
  void WaitUntil(Clock::time_point deadline) { signal_->WaitUntil(deadline); }

 private:
  friend class Group;

  const std::shared_ptr<Group> group_;
  const std::shared_ptr<Signal> signal_ = std::make_shared<Signal>();

  // Guarded by the group's lock.
  Cursor cursor_;
  absl::flat_hash_set<EntityId> sent_;  // And still open.
  std::vector<EntityId> closed_;        // Since they were sent.
};

}  // namespace keiro::world

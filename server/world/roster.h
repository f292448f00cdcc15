#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/pathset/trip_table.h"
#include "server/search/interrupt.h"
#include "server/world/background.h"
#include "server/world/tick.h"

namespace keiro::world {

// One session, as it is reported. It lasts for the call that it is passed to.
struct SessionState {
  EntityId id;
  uint64_t revision;
  pathset::Course course;
  const grid::Shape& shape;
  const grid::ReducedWeights& weights;  // That its cost is in.
};
using SessionSink = absl::FunctionRef<void(const SessionState&)>;
using SessionVisitor = absl::FunctionRef<bool(const SessionState&)>;

// Where a reader of changes has got to.
struct Cursor {
  uint64_t revision = 0;
  bool omit_advances = false;
};

using RepairCounts = std::array<int, static_cast<size_t>(pathset::Repair::kPlanned) + 1>;

// The sessions of one group: which trip is whose, who follows which target, and what changed in
// what order. Not thread-safe.
class Roster {
 public:
  explicit Roster(const grid::Map& map) : shape_(map.shape()), trips_(map) {}

  size_t size() const { return sessions_.size(); }
  size_t bytes() const;
  uint64_t revision() const { return revision_; }
  pathset::TripTable& trips() { return trips_; }

  // Fails if the tick names what is not there, or would pass a limit.
  absl::Status Check(const Tick& tick, size_t most_sessions, size_t most_bytes) const;

  // Applies all of a checked tick but its edit. Its moves take effect at the next Update.
  void Apply(const Tick& tick);

  // Makes every session exact on `view`. If it is interrupted the next one does the rest, and until
  // then Report gives nothing but that there is more.
  RepairCounts Update(const route::View& view, size_t most_bytes, pathset::Scratch& scratch);

  // Reports the sessions that changed after `cursor`, as many as fit in one message, and moves it
  // past them. Returns whether there are more.
  bool Report(Cursor& cursor, SessionSink sink) const;

  // Visits the sessions, those that changed last first, until `visit` returns false. Like Report,
  // it gives none while an update is unfinished.
  void Browse(SessionVisitor visit) const;

  std::optional<pathset::Slot> Find(EntityId id) const;
  SessionState StateOf(pathset::Slot slot) const;

  // Settles the trips that have held still, until `deadline`. Returns when there is more to do.
  std::optional<Clock::time_point> Settle(const route::View& view, size_t most_set_bytes,
                                          size_t most_bytes, Clock::time_point deadline,
                                          pathset::Scratch& scratch);

 private:
  struct Session {
    EntityId id = 0;
    pathset::Slot slot = 0;
    std::optional<EntityId> target = std::nullopt;
    uint64_t revision = 0;
    uint64_t route_revision = 0;  // Of its last change that was more than an advance.
    bool moved = false;           // Since the last Update.
    Clock::time_point still_at = {};
  };
  using Entry = std::list<Session>::iterator;

  struct Target {
    grid::Cell cell;
    absl::flat_hash_set<pathset::Slot> followers;
  };

  void Open(const Tick::Open& open);
  void Close(EntityId id);
  void MoveGoal(Session& session, grid::Cell goal);
  void Unfollow(Session& session);
  // A limit on bytes(), lowered to what the process has room for.
  size_t Capped(size_t most_bytes, search::Need need) const;

  grid::Shape shape_;
  pathset::TripTable trips_;
  std::list<Session> sessions_;  // In order of revision.
  absl::flat_hash_map<EntityId, Entry> by_id_;
  std::vector<Entry> by_slot_;
  absl::flat_hash_map<EntityId, Target> targets_;
  uint64_t revision_ = 0;
  Clock::time_point retry_starved_at_;
};

}  // namespace keiro::world

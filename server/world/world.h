#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/grid/map.h"
#include "server/store/location.h"
#include "server/world/background.h"
#include "server/world/groups.h"
#include "server/world/indexer.h"
#include "server/world/kept_fields.h"
#include "server/world/live_map.h"
#include "server/world/memory_budget.h"

namespace keiro::world {

inline constexpr size_t kMaxMaps = 100'000;

struct WorldOptions {
  size_t index_bytes = size_t{2} << 30;  // For the indexes of all maps together.
  std::function<void(IndexJob, Clock::duration)> on_index_job = nullptr;
  size_t session_bytes = size_t{2} << 30;  // For all groups together.
  GroupResources::Observer on_session_update = nullptr;
};

// A server's maps, by name, and the sessions on them. Thread-safe. Nothing that it hands out may
// outlive it.
class World {
 public:
  struct Created {
    std::shared_ptr<LiveMap> map;
    bool unchanged = false;  // The name already held this content, which keeps its edits.
  };

  // One that stores nothing.
  explicit World(WorldOptions options = {});
  // One that keeps its maps at `location`, and begins with those that are there.
  static absl::StatusOr<std::unique_ptr<World>> Open(const store::Location& location,
                                                     WorldOptions options = {});
  ~World();

  // Other content under the same name is an error, unless `replace` is set. With `inherit` too, the
  // map inherits from the one that it replaces, as in grid::Map::Inherit.
  absl::StatusOr<Created> Create(const std::string& name, grid::Map map, bool replace = false,
                                 bool inherit = false);

  // Makes a map that begins as another is now. With a lease, it is deleted once nothing has renewed
  // it for that long.
  absl::StatusOr<std::shared_ptr<LiveMap>> Fork(
      const std::string& name, const std::string& new_name,
      std::optional<Clock::duration> lease = std::nullopt);

  absl::StatusOr<std::shared_ptr<LiveMap>> Find(const std::string& name) const;
  // The same, and renews its lease.
  absl::StatusOr<std::shared_ptr<LiveMap>> Use(const std::string& name) const;

  // Up to `most` maps whose names come after `after`, in order of name.
  std::vector<std::shared_ptr<LiveMap>> List(const std::string& after = "",
                                             size_t most = kMaxMaps) const;

  // Whoever is reading the map can finish.
  absl::Status Delete(const std::string& name);

  // Fails while it cannot reach a store that it shares, and so can answer for no map. It does not
  // wait.
  absl::Status Health() const;

  route::ScratchPool<route::Searcher>& searchers() { return resources_.searchers; }
  KeptFields& fields() { return fields_; }
  Groups& groups() { return groups_; }
  const Groups& groups() const { return groups_; }

 private:
  // Makes `map`, which may be null, the holder of `name`. With `naming_mutex_` held.
  void Assign(const std::string& name, std::shared_ptr<LiveMap> map);
  void Retire(LiveMap& map);
  absl::Status CheckRoom() const;
  uint64_t FirstVersion() const;

  // Deletes the maps whose leases have run out and frees old versions and fields, and does so again
  // and again.
  void Sweep();

  MemoryBudget budget_;
  MapResources resources_;
  KeptFields fields_;

  // Held through Create and Delete, and taken before `mutex_`.
  std::mutex naming_mutex_;
  uint64_t retired_version_ = 0;  // The highest that any deleted or replaced map reached.

  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<LiveMap>> maps_;  // Written with both mutexes held.

  // Last, so that their jobs end first.
  Background background_;
  Groups groups_;
  Background sweeper_{1, Priority::kNormal};
};

}  // namespace keiro::world

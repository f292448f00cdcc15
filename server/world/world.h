#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/grid/map.h"
#include "server/store/location.h"
#include "server/world/background.h"
#include "server/world/catalog.h"
#include "server/world/groups.h"
#include "server/world/indexer.h"
#include "server/world/kept_fields.h"
#include "server/world/live_map.h"
#include "server/world/memory_budget.h"
#include "server/world/pursuit_time.h"
#include "server/world/registry.h"
#include "server/world/storage.h"
#include "server/world/tenant.h"
#include "server/world/upkeep.h"
#include "server/world/uploads.h"

namespace keiro::maze {
class Explorer;
}  // namespace keiro::maze

namespace keiro::pursuit {
class Match;
}  // namespace keiro::pursuit

namespace keiro::world {

class LivePursuit;
using LiveExplorer = TenantOf<maze::Explorer>;
using LiveGame = TenantOf<pursuit::Match>;

inline constexpr size_t kMaxExplorers = 100'000;
inline constexpr size_t kMaxPursuits = 10'000;
inline constexpr size_t kMaxGames = 1000;

struct WorldOptions {
  size_t index_bytes = size_t{2} << 30;  // For the indexes of all maps together.
  std::function<void(IndexJob, Clock::duration)> on_index_job = nullptr;
  size_t session_bytes = size_t{2} << 30;  // For all groups together.
  GroupResources::Observer on_session_update = nullptr;
  store::Committer::Observer on_commit = nullptr;
  store::Store::Observer on_store_failure = nullptr;
  // How long a replica holds a map that nobody asks it about, unless the map has a lease.
  int idle_map_seconds = 30 * 60;
};

struct CreateOptions {
  bool replace = false;  // Without it, other content under the same name is an error.
  bool inherit = false;  // From the map that it replaces, as in grid::Map::Inherit.
  bool ephemeral = false;
  store::Request request = {};
  std::optional<std::chrono::milliseconds> lease = std::nullopt;  // As for a fork.
};

struct ForkOptions {
  // It is deleted once nothing has renewed it for this long.
  std::optional<std::chrono::milliseconds> lease = std::nullopt;
  bool ephemeral = false;
  store::Request request = {};
};

// A server's maps, by name, and whatever its callers have opened.
//
// Every change is stored before it shows, and one whose request has been applied before fails.
// Thread-safe. Nothing that it hands out may outlive it.
class World {
 public:
  struct Created {
    std::shared_ptr<LiveMap> map;
    bool unchanged = false;  // The name already held this content, which keeps its edits.
  };

  // One that stores nothing.
  explicit World(const WorldOptions& options = {});
  // One that keeps its maps at `location`, and begins with those that are there.
  static absl::StatusOr<std::unique_ptr<World>> Open(const store::Location& location,
                                                     const WorldOptions& options = {});
  ~World();

  absl::StatusOr<Created> Create(const std::string& name, const grid::Map& map,
                                 const CreateOptions& options = {});

  // Makes a map that begins as another is now.
  absl::StatusOr<std::shared_ptr<LiveMap>> Fork(const std::string& name,
                                                const std::string& new_name,
                                                const ForkOptions& options = {});

  // Whoever is reading the map can finish.
  absl::Status Delete(const std::string& name, const store::Request& request = {});

  // Calls `apply`, which changes the map of this name under this request. If that fails and the
  // request turns out to have been applied before, it gives the version that was made then.
  absl::StatusOr<std::optional<uint64_t>> Once(const std::string& name,
                                               const store::Request& request,
                                               absl::FunctionRef<absl::Status()> apply);
  // Fails if the request has been applied. Every change asks, so this is only for an `apply` that
  // has dear work to do first.
  absl::Status CheckNew(const std::string& name, const store::Request& request);

  // With every edit that any server acknowledged before this call.
  absl::StatusOr<std::shared_ptr<LiveMap>> Find(const std::string& name);
  // The same, and renews its lease. Other servers hear of that within a second.
  absl::StatusOr<std::shared_ptr<LiveMap>> Use(const std::string& name);
  // The same for a map that must have a lease, and they hear of it before this returns.
  absl::StatusOr<std::shared_ptr<LiveMap>> Renew(const std::string& name);

  // The maps in this server's memory, in order of name.
  std::vector<std::shared_ptr<LiveMap>> List() const { return catalog_.ListHeld("", SIZE_MAX); }
  // As in Catalog.
  absl::Status Browse(const std::string& after, size_t most,
                      absl::FunctionRef<bool(const Summary&)> visit) {
    return catalog_.Browse(after, most, visit);
  }

  // Fails while it cannot reach a store that it shares, and so can answer for no map. It does not
  // wait.
  absl::Status Health() const { return upkeep_->Health(); }

  route::ScratchPool<route::Searcher>& searchers() { return resources_.searchers; }
  ThinkingSeats& seats() { return seats_; }
  KeptFields& fields() { return fields_; }
  Uploads& uploads() { return uploads_; }
  Groups& groups() { return groups_; }
  const Groups& groups() const { return groups_; }
  Registry<LiveExplorer>& explorers() { return explorers_; }
  Registry<LivePursuit>& pursuits() { return pursuits_; }
  Registry<LiveGame>& games() { return games_; }

 private:
  World(const WorldOptions& options, std::unique_ptr<Storage> storage);

  void StartUpkeep(const WorldOptions& options);
  void Sweep();
  store::Store* store() { return storage_ == nullptr ? nullptr : &storage_->store(); }
  absl::StatusOr<Catalog::Claim> Claim(const std::string& name, const store::Request& request);
  Storage* StorageFor(bool ephemeral) const;  // Null if such a map is not stored.

  const std::unique_ptr<Storage> storage_;  // Null if it stores nothing.
  MemoryBudget budget_;
  MapResources resources_;
  ThinkingSeats seats_;
  KeptFields fields_;
  Uploads uploads_;
  Catalog catalog_;

  // Last, so that jobs end, and tenants let go of their maps, before the rest is destroyed.
  Background background_;
  Groups groups_;
  Registry<LiveExplorer> explorers_{kMaxExplorers};
  Registry<LivePursuit> pursuits_{kMaxPursuits};
  Registry<LiveGame> games_{kMaxGames};
  std::optional<Upkeep> upkeep_;
};

}  // namespace keiro::world

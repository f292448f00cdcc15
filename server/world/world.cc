#include "server/world/world.h"

#include <algorithm>
#include <chrono>
#include <random>
#include <thread>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/maze/explorer.h"
#include "server/pursuit/match.h"
#include "server/world/live_pursuit.h"
#include "server/world/names.h"

namespace keiro::world {
namespace {

// At least two, so that one long build does not hold up every repair.
int BackgroundThreads() {
  return std::max(2, static_cast<int>(std::thread::hardware_concurrency()) / 2);
}

int64_t NewTerrainId() {
  std::random_device random;
  return std::uniform_int_distribution<int64_t>(1)(random);
}

}  // namespace

World::World(const WorldOptions& options) : World(options, nullptr) { StartUpkeep(options); }

World::World(const WorldOptions& options, std::unique_ptr<Storage> storage)
    : storage_(std::move(storage)),
      budget_(options.index_bytes),
      resources_{{budget_, background_, options.on_index_job}},
      catalog_(resources_, storage_.get()),
      background_(BackgroundThreads(), Priority::kBelowQueries),
      groups_(options.session_bytes, options.on_session_update) {}

absl::StatusOr<std::unique_ptr<World>> World::Open(const store::Location& location,
                                                   const WorldOptions& options) {
  using enum store::Location::Kind;
  if (location.kind == kMemory) return std::make_unique<World>(options);
  KEIRO_ASSIGN_OR_RETURN(store, store::Store::Open(location, store::Database::Access::kWrite,
                                                   options.on_store_failure));
  const bool shared = location.kind == kPostgres;
  auto storage = std::make_unique<Storage>(std::move(store), shared, options.on_commit);
  std::unique_ptr<World> world(new World(options, std::move(storage)));
  // Nothing is written until all has been read and found sound.
  if (!shared) KEIRO_RETURN_IF_ERROR(world->catalog_.LoadAll());
  world->StartUpkeep(options);
  return world;
}

void World::StartUpkeep(const WorldOptions& options) {
  upkeep_.emplace(catalog_, storage_.get(), std::chrono::seconds(options.idle_map_seconds),
                  [this] { Sweep(); });
}

void World::Sweep() {
  resources_.receipts.DropExpired();
  fields_.DropExpired();
  uploads_.DropExpired();
  groups_.Reap();
  explorers_.Reap();
  pursuits_.Reap();
  games_.Reap();
}

World::~World() {
  upkeep_.reset();
  for (const auto& map : List()) map->Retire();
}

absl::StatusOr<World::Created> World::Create(const std::string& name, const grid::Map& map,
                                             const CreateOptions& options) {
  KEIRO_RETURN_IF_ERROR(CheckName("the map's name", name));
  const auto make = [&](uint64_t version,
                        const Version* last) -> absl::StatusOr<std::shared_ptr<LiveMap>> {
    KEIRO_ASSIGN_OR_RETURN(first, options.inherit && last != nullptr
                                      ? map.Inherit(last->map)
                                      : absl::StatusOr<grid::Map>(map));
    const store::Birth birth = {version, NewTerrainId(), options.lease, options.ephemeral};
    return std::make_shared<LiveMap>(LiveMap::Identity{name, birth, StorageFor(birth.ephemeral)},
                                     Version{version, std::move(first)}, resources_);
  };
  return store::RetryConflicts([&]() -> absl::StatusOr<Created> {
    KEIRO_ASSIGN_OR_RETURN(claim, Claim(name, options.request));
    KEIRO_RETURN_IF_ERROR(catalog_.Load(claim));
    if (const std::shared_ptr<LiveMap>& old = claim.map) {
      const bool alike = old->Latest().map.CreatedAlike(map);
      const bool changes_lease = options.replace && old->birth().lease != options.lease;
      if (alike && old->birth().ephemeral == options.ephemeral && !changes_lease)
        return Created{old, true};
      if (!options.replace) {
        return absl::AlreadyExistsError(
            absl::StrFormat("map \"%s\" exists, %s; replace it, or choose another name", name,
                            !alike              ? "with other terrain or another profile or frame"
                            : options.ephemeral ? "and is not ephemeral"
                                                : "and is ephemeral"));
      }
    }
    const grid::Map* const terrain = StorageFor(options.ephemeral) != nullptr ? &map : nullptr;
    KEIRO_ASSIGN_OR_RETURN(live, catalog_.Put(claim, options.request, terrain, make));
    return Created{std::move(live)};
  });
}

absl::StatusOr<std::shared_ptr<LiveMap>> World::Fork(const std::string& name,
                                                     const std::string& new_name,
                                                     const ForkOptions& options) {
  KEIRO_RETURN_IF_ERROR(CheckName("the fork's name", new_name));
  return store::RetryConflicts([&]() -> absl::StatusOr<std::shared_ptr<LiveMap>> {
    KEIRO_ASSIGN_OR_RETURN(parent, Find(name));
    KEIRO_ASSIGN_OR_RETURN(claim, Claim(new_name, options.request));
    if (claim.taken()) {
      return absl::AlreadyExistsError(
          absl::StrFormat("map \"%s\" exists; delete it, or choose another name", new_name));
    }
    const LiveMap& from = *parent;
    const auto make = [&](uint64_t version, const Version* /*last*/) {
      const store::Birth birth = {version, from.birth().terrain, options.lease,
                                  options.ephemeral || from.birth().ephemeral};
      return std::make_shared<LiveMap>(
          LiveMap::Identity{new_name, birth, StorageFor(birth.ephemeral)}, from);
    };
    return catalog_.Put(claim, options.request, /*new_terrain=*/nullptr, make);
  });
}

absl::Status World::Delete(const std::string& name, const store::Request& request) {
  KEIRO_RETURN_IF_ERROR(CheckName("the map's name", name));
  return store::RetryConflicts([&] {
    KEIRO_ASSIGN_OR_RETURN(claim, Claim(name, request));
    return catalog_.Remove(claim, request);
  });
}

absl::StatusOr<std::optional<uint64_t>> World::Once(const std::string& name,
                                                    const store::Request& request,
                                                    absl::FunctionRef<absl::Status()> apply) {
  const absl::Status status = apply();
  if (status.ok()) return std::nullopt;
  // A repeat may fail in any way: its map or upload has gone, or its own work stands in its way.
  const std::shared_ptr<LiveMap> held = catalog_.Held(name);
  const bool ask_store = held == nullptr || held->stored();
  KEIRO_ASSIGN_OR_RETURN(version,
                         resources_.receipts.Find(name, request, ask_store ? store() : nullptr));
  if (!version.has_value()) return status;
  // Its twin may have been stored but not yet shown. Taking the name waits, and catches up.
  KEIRO_RETURN_IF_ERROR(catalog_.Take(name).status());
  return version;
}

absl::Status World::CheckNew(const std::string& name, const store::Request& request) {
  return resources_.receipts.CheckNew(name, request, store());
}

absl::StatusOr<std::shared_ptr<LiveMap>> World::Find(const std::string& name) {
  KEIRO_RETURN_IF_ERROR(CheckName("the map's name", name));
  return catalog_.Find(name);
}

absl::StatusOr<std::shared_ptr<LiveMap>> World::Use(const std::string& name) {
  absl::StatusOr<std::shared_ptr<LiveMap>> map = Find(name);
  if (map.ok()) (*map)->Renew();
  return map;
}

absl::StatusOr<std::shared_ptr<LiveMap>> World::Renew(const std::string& name) {
  KEIRO_ASSIGN_OR_RETURN(map, Use(name));
  if (!map->birth().lease.has_value()) {
    return absl::FailedPreconditionError(
        absl::StrFormat("map \"%s\" has no lease; it stays until it is deleted", name));
  }
  if (IsShared(storage_.get())) KEIRO_RETURN_IF_ERROR(store()->Renew({&name, 1}));
  // Its deletion may have been under way.
  KEIRO_ASSIGN_OR_RETURN(claim, catalog_.Take(name));
  if (claim.map != map) return NoSuchMap(name);
  return std::move(map);
}

absl::StatusOr<Catalog::Claim> World::Claim(const std::string& name,
                                            const store::Request& request) {
  KEIRO_ASSIGN_OR_RETURN(claim, catalog_.Take(name));
  KEIRO_RETURN_IF_ERROR(CheckNew(name, request));
  return std::move(claim);
}

Storage* World::StorageFor(bool ephemeral) const {
  return !ephemeral || IsShared(storage_.get()) ? storage_.get() : nullptr;
}

}  // namespace keiro::world

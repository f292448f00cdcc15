#include "server/world/world.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/store/folder_lock.h"
#include "server/world/names.h"

namespace keiro::world {
namespace {

// At least two, so that one long build does not hold up every repair.
int BackgroundThreads() {
  return std::max(2, static_cast<int>(std::thread::hardware_concurrency()) / 2);
}

// Versions start from the time in microseconds. No map is edited that often, so the versions of a
// restarted server begin above those of its last run.
uint64_t VersionOfNow() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

}  // namespace

World::World(WorldOptions options)
    : budget_(options.index_bytes),
      resources_{{budget_, background_, std::move(options.on_index_job)}},
      background_(BackgroundThreads(), Priority::kBelowQueries),
      groups_(options.session_bytes, std::move(options.on_session_update)) {
  Sweep();
}

absl::StatusOr<std::unique_ptr<World>> World::Open(const store::Location& location,
                                                   WorldOptions options) {
  if (location.kind == store::Location::Kind::kFolder) {
    if (absl::Status status = store::LockFolder(location.address); !status.ok()) return status;
  }
  return std::make_unique<World>(std::move(options));
}

absl::Status World::Health() const { return absl::OkStatus(); }

World::~World() {
  for (const auto& map : List()) map->Retire();
}

absl::StatusOr<World::Created> World::Create(const std::string& name, grid::Map map, bool replace,
                                             bool inherit) {
  if (absl::Status status = CheckName("the map's name", name); !status.ok()) return status;
  const std::lock_guard lock(naming_mutex_);
  if (const auto old = maps_.find(name); old != maps_.end()) {
    if (old->second->Latest().map.CreatedAlike(map)) return Created{old->second, true};
    if (!replace) {
      return absl::AlreadyExistsError(
          absl::StrFormat("map \"%s\" exists, with other terrain or another profile or frame; "
                          "replace it, or choose another name",
                          name));
    }
    if (inherit) {
      absl::StatusOr<grid::Map> heir = old->second->Bequeath(map);
      if (!heir.ok()) return heir.status();
      map = *std::move(heir);
    }
    Retire(*old->second);
  } else if (absl::Status status = CheckRoom(); !status.ok()) {
    return status;
  }
  auto live = std::make_shared<LiveMap>(name, Version{FirstVersion(), std::move(map)}, resources_);
  Assign(name, live);
  return Created{std::move(live)};
}

absl::StatusOr<std::shared_ptr<LiveMap>> World::Fork(const std::string& name,
                                                     const std::string& new_name,
                                                     std::optional<Clock::duration> lease) {
  if (absl::Status status = CheckName("the fork's name", new_name); !status.ok()) return status;
  const std::lock_guard lock(naming_mutex_);
  const absl::StatusOr<std::shared_ptr<LiveMap>> parent = Find(name);
  if (!parent.ok()) return parent.status();
  if (maps_.contains(new_name)) {
    return absl::AlreadyExistsError(
        absl::StrFormat("map \"%s\" exists; delete it, or choose another name", new_name));
  }
  if (absl::Status status = CheckRoom(); !status.ok()) return status;
  auto fork = std::make_shared<LiveMap>(new_name, FirstVersion(), **parent, lease);
  Assign(new_name, fork);
  return fork;
}

absl::Status World::CheckRoom() const {
  if (maps_.size() < kMaxMaps) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrFormat("the server holds %d maps, which is the limit; delete one", kMaxMaps));
}

uint64_t World::FirstVersion() const { return std::max(VersionOfNow(), retired_version_ + 1); }

void World::Sweep() {
  for (const std::shared_ptr<LiveMap>& map : List()) {
    map->DropOldVersions();
    if (!map->HasExpired()) continue;
    const std::lock_guard lock(naming_mutex_);
    if (map->retired()) continue;  // Its name may be another's by now.
    Retire(*map);
    Assign(map->name(), nullptr);
  }
  fields_.DropExpired();
  sweeper_.Post(Clock::now() + std::chrono::milliseconds(500), [this] { Sweep(); });
}

absl::StatusOr<std::shared_ptr<LiveMap>> World::Find(const std::string& name) const {
  if (absl::Status status = CheckName("the map's name", name); !status.ok()) return status;
  const std::lock_guard lock(mutex_);
  if (const auto found = maps_.find(name); found != maps_.end()) return found->second;
  return absl::NotFoundError(absl::StrFormat("there is no map \"%s\"; load it first", name));
}

absl::StatusOr<std::shared_ptr<LiveMap>> World::Use(const std::string& name) const {
  absl::StatusOr<std::shared_ptr<LiveMap>> map = Find(name);
  if (map.ok()) (*map)->Renew();
  return map;
}

std::vector<std::shared_ptr<LiveMap>> World::List(const std::string& after, size_t most) const {
  std::vector<std::shared_ptr<LiveMap>> maps;
  const std::lock_guard lock(mutex_);
  for (auto map = maps_.upper_bound(after); map != maps_.end() && maps.size() < most; ++map) {
    maps.push_back(map->second);
  }
  return maps;
}

absl::Status World::Delete(const std::string& name) {
  const std::lock_guard lock(naming_mutex_);
  const absl::StatusOr<std::shared_ptr<LiveMap>> map = Find(name);
  if (!map.ok()) return map.status();
  Retire(**map);
  Assign(name, nullptr);
  return absl::OkStatus();
}

void World::Assign(const std::string& name, std::shared_ptr<LiveMap> map) {
  const std::lock_guard lock(mutex_);
  std::swap(maps_[name], map);  // The old map is freed after the lock is.
  if (maps_[name] == nullptr) maps_.erase(name);
}

void World::Retire(LiveMap& map) { retired_version_ = std::max(retired_version_, map.Retire()); }

}  // namespace keiro::world

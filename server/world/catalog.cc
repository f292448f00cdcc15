#include "server/world/catalog.h"

#include <algorithm>
#include <future>
#include <optional>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/world/process_memory.h"

namespace keiro::world {

absl::Status NoSuchMap(const std::string& name) {
  return absl::NotFoundError(absl::StrFormat("there is no map \"%s\"; load it first", name));
}

absl::Status Catalog::LoadAll() {
  KEIRO_ASSIGN_OR_RETURN(heads, storage_->store().ListHeads());
  // A fork comes after the map that it came from, and so shares its terrain and indexes again.
  std::multimap<uint64_t, std::string> by_age;
  for (const auto& [name, head] : heads) by_age.emplace(head.born, name);
  for (const auto& [born, name] : by_age) {
    Claim claim = {{}, name, nullptr, heads[name]};
    // A deletion is read too, since damage may have made a map look like one.
    KEIRO_RETURN_IF_ERROR(claim.taken() ? Load(claim) : ReadLog(name, nullptr).status());
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<LiveMap>> Catalog::Find(const std::string& name) {
  if (std::shared_ptr<LiveMap> map = Held(name)) {
    KEIRO_RETURN_IF_ERROR(map->Refresh());
    if (!map->retired()) return map;
  } else {
    // Before the claim, for which callers take turns.
    KEIRO_ASSIGN_OR_RETURN(head, IsShared(storage_) ? storage_->ReadHead(name) : store::Head());
    if (!head.exists()) return NoSuchMap(name);
  }
  KEIRO_ASSIGN_OR_RETURN(claim, Take(name));
  KEIRO_RETURN_IF_ERROR(Load(claim));
  if (claim.map == nullptr) return NoSuchMap(name);
  return claim.map;
}

std::shared_ptr<LiveMap> Catalog::Held(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = maps_.find(name);
  return found == maps_.end() ? nullptr : found->second;
}

std::vector<std::shared_ptr<LiveMap>> Catalog::ListHeld(const std::string& after,
                                                        size_t most) const {
  std::vector<std::shared_ptr<LiveMap>> maps;
  const std::lock_guard lock(mutex_);
  for (auto map = maps_.upper_bound(after); map != maps_.end() && maps.size() < most; ++map)
    maps.push_back(map->second);
  return maps;
}

absl::Status Catalog::Browse(std::string after, size_t most,
                             absl::FunctionRef<bool(const Summary&)> visit) {
  if (!IsShared(storage_)) {
    for (const std::shared_ptr<LiveMap>& map : ListHeld(after, most)) {
      if (!visit(map->Summarise(map->Latest()))) break;
    }
    return absl::OkStatus();
  }
  std::optional<store::Known> known;  // Forks tend to be neighbours.
  while (most > 0) {
    KEIRO_ASSIGN_OR_RETURN(heads, storage_->store().ListHeads(after, static_cast<int64_t>(most)));
    if (heads.empty()) break;
    after = heads.rbegin()->first;
    for (const auto& [name, head] : heads) {
      if (!head.exists()) continue;
      const std::shared_ptr<LiveMap> held = Held(name);
      if (held != nullptr && !held->IsAt(head)) KEIRO_RETURN_IF_ERROR(held->CatchUp());
      std::optional<Summary> summary;
      if (held != nullptr && !held->retired()) {
        summary = held->Summarise(held->Latest());
      } else {
        KEIRO_ASSIGN_OR_RETURN(replay, storage_->store().Read(name, known));
        if (!replay.head.exists()) continue;
        summary = {name, *replay.birth, {replay.head.version, *std::move(replay.map)}};
      }
      known = {summary->birth.terrain, summary->version.map};
      --most;
      if (!visit(*summary)) return absl::OkStatus();
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Catalog::Claim> Catalog::Take(const std::string& name) {
  Claim claim = {std::unique_lock(name_mutexes_[absl::HashOf(name) % name_mutexes_.size()]), name,
                 Held(name)};
  if (claim.map != nullptr) {
    const absl::Status status = claim.map->CatchUp();
    if (!status.ok() && !absl::IsDataLoss(status)) return status;
    if (!status.ok()) claim.map->Retire();  // A damaged map can still be deleted.
    if (claim.map->retired()) Hold(claim, nullptr);
  }
  if (storage_ != nullptr && (claim.map == nullptr || !claim.map->stored())) {
    KEIRO_ASSIGN_OR_RETURN(head, storage_->ReadHead(name));
    claim.head = head;
  }
  return claim;
}

absl::Status Catalog::Load(Claim& claim) {
  if (claim.map != nullptr || !claim.head.exists()) return absl::OkStatus();
  KEIRO_RETURN_IF_ERROR(CheckRoom());
  const std::shared_ptr<LiveMap> kin = FindKin(claim.head.terrain);
  KEIRO_ASSIGN_OR_RETURN(replay, ReadLog(claim.name, kin.get()));
  claim.head = replay.head;
  if (!replay.head.exists()) return absl::OkStatus();
  // A lone server must start with all that it has stored. A replica can leave a map to another.
  MemoryClaim room;
  if (IsShared(storage_) && kin == nullptr)
    KEIRO_RETURN_IF_ERROR(room.Add(kMapBytesPerCell * replay.map->shape().cells(), Need::kLasting));
  const LiveMap::Identity identity = {claim.name, *replay.birth, storage_};
  Version latest = {replay.head.version, *std::move(replay.map), replay.head.stamp};
  auto live = kin != nullptr && kin->birth().terrain == replay.head.terrain
                  ? std::make_shared<LiveMap>(identity, *kin, std::move(latest))
                  : std::make_shared<LiveMap>(identity, std::move(latest), resources_);
  live->NoteReplay(replay);
  Hold(claim, std::move(live));
  return absl::OkStatus();
}

absl::StatusOr<store::Replay> Catalog::ReadLog(const std::string& name, const LiveMap* kin) {
  if (kin == nullptr) return storage_->store().Read(name, std::nullopt);
  return storage_->store().Read(name, store::Known{kin->birth().terrain, kin->Latest().map});
}

absl::StatusOr<std::shared_ptr<LiveMap>> Catalog::Put(Claim& claim, const store::Request& request,
                                                      const grid::Map* new_terrain, Make make) {
  if (!claim.taken()) KEIRO_RETURN_IF_ERROR(CheckRoom());
  // It takes as long as laying the map out, and so runs beside that.
  std::future<std::string> encoding;
  if (new_terrain != nullptr)
    encoding = std::async(std::launch::async, store::EncodeTerrain, *new_terrain);
  std::shared_ptr<LiveMap> heir;
  const auto store_heir = [&](store::Write write, const Version* last) {
    KEIRO_ASSIGN_OR_RETURN(made, make(write.version, last));
    heir = std::move(made);
    if (!heir->stored()) return StoreDeletion(claim, std::move(write));
    const std::string terrain = encoding.valid() ? encoding.get() : "";
    write.record = store::EncodeSnapshot(heir->birth(), heir->Latest().map);
    write.birth = heir->birth();
    write.terrain = terrain;
    return storage_->committer().Commit(std::move(write));
  };
  if (absl::Status status = Succeed(claim, request, store_heir); !status.ok()) {
    if (heir != nullptr) heir->Retire();
    return status;
  }
  Hold(claim, heir);
  return heir;
}

absl::Status Catalog::Remove(Claim& claim, const store::Request& request, bool only_if_lapsed) {
  if (!claim.taken()) return NoSuchMap(claim.name);
  KEIRO_RETURN_IF_ERROR(Succeed(claim, request, [&](store::Write write, const Version* /*last*/) {
    write.only_if_lapsed = only_if_lapsed;
    return StoreDeletion(claim, std::move(write));
  }));
  Hold(claim, nullptr);
  return absl::OkStatus();
}

absl::Status Catalog::Succeed(const Claim& claim, const store::Request& request, Finish finish) {
  const auto take_over = [&](const Version* last) {
    const uint64_t reached = last == nullptr ? 0 : last->number;
    const uint64_t follows = last != nullptr && claim.map->stored() ? reached : claim.head.version;
    const uint64_t version =
        store::FirstVersionAfter(std::max({follows, reached, last_retired_.load()}));
    KEIRO_RETURN_IF_ERROR(finish({claim.name, follows, version, {}, request}, last));
    resources_.receipts.Note(claim.name, request, version);
    return absl::OkStatus();
  };
  if (claim.map == nullptr) return take_over(nullptr);
  return claim.map->Succeed([&](const Version& last) { return take_over(&last); });
}

absl::Status Catalog::StoreDeletion(const Claim& claim, store::Write write) {
  if (claim.map != nullptr ? !claim.map->stored() : !claim.head.exists()) return absl::OkStatus();
  write.record = store::EncodeDeletion();
  write.birth.emplace();
  return storage_->committer().Commit(std::move(write));
}

absl::Status Catalog::CheckRoom() const {
  const std::lock_guard lock(mutex_);
  if (maps_.size() < kMaxMaps) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrFormat("the server holds %d maps, which is the limit; delete one", kMaxMaps));
}

std::shared_ptr<LiveMap> Catalog::FindKin(int64_t terrain) const {
  const std::lock_guard lock(mutex_);
  const auto found = elders_.find(terrain);
  return found == elders_.end() ? nullptr : found->second;
}

void Catalog::Hold(Claim& claim, std::shared_ptr<LiveMap> map) {
  const std::shared_ptr<LiveMap> old = std::exchange(claim.map, map);  // Freed after the lock is.
  const uint64_t reached = old == nullptr ? 0 : old->Latest().number;
  const std::lock_guard lock(mutex_);
  last_retired_ = std::max(last_retired_.load(), reached);
  if (old != nullptr) {
    const auto elder = elders_.find(old->birth().terrain);
    if (elder != elders_.end() && elder->second == old) elders_.erase(elder);
    maps_.erase(claim.name);
  }
  if (map == nullptr) return;
  elders_.try_emplace(map->birth().terrain, map);
  maps_[claim.name] = std::move(map);
}

}  // namespace keiro::world

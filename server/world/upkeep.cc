#include "server/world/upkeep.h"

#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include "server/grid/status_macros.h"

namespace keiro::world {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kRound(500);
// A replica tells the store of renewals once a round, so others wait a few before they end a lease.
constexpr milliseconds kLeaseGrace = 4 * kRound;
// After an outage, a lease gets its whole length to be renewed in, or this long if that is less.
constexpr std::chrono::minutes kLongestReprieve(10);
constexpr size_t kMapsPerRound = 1000;

}  // namespace

Upkeep::Upkeep(Catalog& catalog, Storage* storage, Clock::duration idle_map_life,
               std::function<void()> sweep)
    : catalog_(catalog),
      storage_(storage),
      idle_map_life_(idle_map_life),
      sweep_(std::move(sweep)) {
  background_.Post(Clock::now() + kRound, [this] { TendMemory(); });
  if (storage_ != nullptr) background_.Post(Clock::now() + kRound, [this] { TendStore(); });
}

absl::Status Upkeep::Health() const {
  const std::lock_guard lock(mutex_);
  return health_;
}

void Upkeep::TendMemory() {
  for (const std::shared_ptr<LiveMap>& map : catalog_.ListHeld("", SIZE_MAX)) {
    map->DropOldVersions();
    if (!IsShared(storage_) && map->HasExpired()) Expire(map->name(), map->birth().version);
  }
  sweep_();
  background_.Post(Clock::now() + kRound, [this] { TendMemory(); });
}

void Upkeep::TendStore() {
  if (IsShared(storage_)) {
    // Only reading decides health, since a database that is full or busy still answers.
    if (!ShareRenewals().ok()) in_touch_since_ = Clock::now();
    absl::Status status = EndLeases();
    if (status.ok()) status = ReleaseMaps();
    const std::lock_guard lock(mutex_);
    health_ = std::move(status);
  }
  if (Health().ok()) storage_->store().Tidy().IgnoreError();
  background_.Post(Clock::now() + kRound, [this] { TendStore(); });
}

absl::Status Upkeep::ShareRenewals() {
  const Clock::time_point now = Clock::now();
  std::vector<std::string> renewed;
  for (const std::shared_ptr<LiveMap>& map : catalog_.ListHeld("", SIZE_MAX)) {
    if (map->RenewedSince(renewals_shared_)) renewed.push_back(map->name());
  }
  KEIRO_RETURN_IF_ERROR(storage_->store().Renew(renewed));
  renewals_shared_ = now;
  return absl::OkStatus();
}

absl::Status Upkeep::EndLeases() {
  const auto in_touch = std::chrono::floor<milliseconds>(Clock::now() - in_touch_since_);
  const milliseconds longest =
      in_touch > kLongestReprieve ? milliseconds::max() : in_touch - kLeaseGrace;
  const auto lapsed = storage_->store().FindLapsed(longest, kLeaseGrace);
  // Nobody could renew a lease while the store was away, or stalled.
  const Clock::time_point now = Clock::now();
  if (now - std::exchange(last_answer_, now) > kLeaseGrace || !lapsed.ok()) {
    in_touch_since_ = now;
    return lapsed.status();
  }
  for (const auto& [name, born] : *lapsed) {
    if (Clock::now() - now < kRound) Expire(name, born);
  }
  return absl::OkStatus();
}

absl::Status Upkeep::ReleaseMaps() {
  const std::vector<std::shared_ptr<LiveMap>> maps =
      catalog_.ListHeld(last_looked_at_, kMapsPerRound);
  last_looked_at_ = maps.size() == kMapsPerRound ? maps.back()->name() : "";
  if (maps.empty()) return absl::OkStatus();
  std::vector<std::string> names;
  names.reserve(maps.size());
  for (const std::shared_ptr<LiveMap>& map : maps) names.push_back(map->name());
  KEIRO_ASSIGN_OR_RETURN(heads, storage_->store().ReadHeads(names));
  for (size_t i = 0; i < maps.size(); ++i) {
    // One with a lease stays, so that its renewals are heard.
    const bool idle =
        !maps[i]->birth().lease.has_value() && Clock::now() - maps[i]->refreshed() > idle_map_life_;
    if (!idle && heads[i].born == maps[i]->birth().version) continue;
    KEIRO_ASSIGN_OR_RETURN(claim, catalog_.Take(names[i]));  // That drops one that is gone.
    if (claim.map == maps[i]) catalog_.Release(claim);
  }
  return absl::OkStatus();
}

void Upkeep::Expire(const std::string& name, uint64_t born) {
  absl::StatusOr<Catalog::Claim> claim = catalog_.Take(name);
  if (!claim.ok()) return;
  const std::shared_ptr<LiveMap> map = claim->map;
  if (map != nullptr ? map->birth().version != born || !map->HasExpired()
                     : claim->head.born != born)
    return;
  // If it fails, a later round tries again.
  catalog_.Remove(*claim, {}, /*only_if_lapsed=*/IsShared(storage_)).IgnoreError();
}

}  // namespace keiro::world

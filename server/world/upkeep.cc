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
constexpr size_t kMapsPerRound = 1000;

}  // namespace

Upkeep::Upkeep(Catalog& catalog, Receipts& receipts, KeptFields& fields, Storage* storage)
    : catalog_(catalog), receipts_(receipts), fields_(fields), storage_(storage) {
  background_.Post(Clock::now() + kRound, [this] { TendMemory(); });
  if (storage_ != nullptr) background_.Post(Clock::now() + kRound, [this] { TendStore(); });
}

absl::Status Upkeep::Health() const {
  const std::lock_guard lock(mutex_);
  return health_;
}

void Upkeep::TendMemory() {
  const bool shared = storage_ != nullptr && storage_->shared();
  for (const std::shared_ptr<LiveMap>& map : catalog_.ListHeld("", SIZE_MAX)) {
    map->DropOldVersions();
    if (!shared && map->HasExpired()) Expire(map->name(), map->birth().version);
  }
  receipts_.DropExpired();
  fields_.DropExpired();
  background_.Post(Clock::now() + kRound, [this] { TendMemory(); });
}

void Upkeep::TendStore() {
  if (storage_->shared()) {
    absl::Status status = ShareLeases();
    if (status.ok()) status = DropDeleted();
    if (!status.ok()) in_touch_since_.reset();
    const std::lock_guard lock(mutex_);
    // A database that is full, or busy, still answers.
    health_ = absl::IsResourceExhausted(status) || store::IsConflict(status) ? absl::OkStatus()
                                                                             : std::move(status);
  }
  if (Health().ok()) storage_->store().Tidy().IgnoreError();
  background_.Post(Clock::now() + kRound, [this] { TendStore(); });
}

absl::Status Upkeep::ShareLeases() {
  const Clock::time_point now = Clock::now();
  std::vector<std::string> renewed;
  for (const std::shared_ptr<LiveMap>& map : catalog_.ListHeld("", SIZE_MAX)) {
    if (map->RenewedSince(leases_shared_)) renewed.push_back(map->name());
  }
  KEIRO_RETURN_IF_ERROR(storage_->store().Renew(renewed));
  leases_shared_ = now;

  // Nobody could renew a lease while the store was away, so each gets its whole length afterwards.
  if (!in_touch_since_.has_value()) in_touch_since_ = now;
  const auto longest = std::chrono::floor<milliseconds>(now - *in_touch_since_) - kLeaseGrace;
  KEIRO_ASSIGN_OR_RETURN(lapsed, storage_->store().FindLapsed(longest, kLeaseGrace));
  for (const auto& [name, born] : lapsed) Expire(name, born);
  return absl::OkStatus();
}

absl::Status Upkeep::DropDeleted() {
  const std::vector<std::shared_ptr<LiveMap>> maps =
      catalog_.ListHeld(last_looked_at_, kMapsPerRound);
  last_looked_at_ = maps.size() == kMapsPerRound ? maps.back()->name() : "";
  if (maps.empty()) return absl::OkStatus();
  std::vector<std::string> names;
  names.reserve(maps.size());
  for (const std::shared_ptr<LiveMap>& map : maps) names.push_back(map->name());
  KEIRO_ASSIGN_OR_RETURN(heads, storage_->store().ReadHeads(names));
  for (size_t i = 0; i < maps.size(); ++i) {
    if (heads[i].born != maps[i]->birth().version)
      KEIRO_RETURN_IF_ERROR(catalog_.Take(names[i]).status());
  }
  return absl::OkStatus();
}

void Upkeep::Expire(const std::string& name, uint64_t born) {
  absl::StatusOr<Catalog::Claim> claim = catalog_.Take(name);
  if (!claim.ok() || born != (claim->map ? claim->map->birth().version : claim->head.born)) return;
  catalog_.Remove(*claim).IgnoreError();  // If it fails, the next round tries again.
}

}  // namespace keiro::world

#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>

#include "absl/status/status.h"
#include "server/world/background.h"
#include "server/world/catalog.h"
#include "server/world/storage.h"

namespace keiro::world {

// What a world does unasked, twice a second: it ends leases, frees what has been kept long enough,
// and keeps in touch with its store. Thread-safe.
class Upkeep {
 public:
  // `storage` may be null. `sweep` frees what the world keeps beside its maps.
  Upkeep(Catalog& catalog, Storage* storage, Clock::duration idle_map_life,
         std::function<void()> sweep);

  // Why the last round could not reach a shared store, if it could not.
  absl::Status Health() const;

 private:
  // Each does so again and again.
  void TendMemory();
  void TendStore();

  absl::Status ShareRenewals();
  absl::Status EndLeases();
  // Looks at some of the maps held, others each time, and lets go of those that are gone or idle.
  absl::Status ReleaseMaps();
  // Deletes the map, unless it has been renewed or its name is another's by now.
  void Expire(const std::string& name, uint64_t born);

  Catalog& catalog_;
  Storage* const storage_;
  const Clock::duration idle_map_life_;
  const std::function<void()> sweep_;

  // For TendStore alone.
  Clock::time_point in_touch_since_ = Clock::now();
  Clock::time_point last_answer_ = Clock::now();
  Clock::time_point renewals_shared_ = Clock::now();
  std::string last_looked_at_;

  mutable std::mutex mutex_;
  absl::Status health_;
  Background background_{2, Priority::kNormal};  // Last, so that its jobs end first.
};

}  // namespace keiro::world

#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/store/store.h"
#include "server/world/live_map.h"
#include "server/world/storage.h"

namespace keiro::world {

inline constexpr size_t kMaxMaps = 100'000;

// Which map each name stands for.
//
// A lone server holds every map. One that shares its store holds those that it has been asked about
// lately, and asks the store each time whether they are still the latest. Thread-safe.
class Catalog {
 public:
  // The right, on this server, to change what a name stands for. Never hold two.
  struct Claim {
    std::unique_lock<std::mutex> lock;
    std::string name;
    std::shared_ptr<LiveMap> map;  // If it is held.
    store::Head head = {};         // Unless that is stored, and so is its own head.

    bool taken() const { return map != nullptr || head.exists(); }
  };

  // Makes the next holder of a name, given its first version and the last of the one before, if
  // any.
  using Make =
      absl::FunctionRef<absl::StatusOr<std::shared_ptr<LiveMap>>(uint64_t, const Version*)>;

  // `storage` may be null.
  Catalog(MapResources& resources, Storage* storage) : resources_(resources), storage_(storage) {}

  // Takes in every stored map.
  absl::Status LoadAll();

  // With every edit that any server acknowledged before this call.
  absl::StatusOr<std::shared_ptr<LiveMap>> Find(const std::string& name);

  // These two ask no store. The first may give null.
  std::shared_ptr<LiveMap> Held(const std::string& name) const;
  std::vector<std::shared_ptr<LiveMap>> ListHeld(const std::string& after, size_t most) const;

  // Visits up to `most` maps whose names come after `after`, in order of name, until `visit` says
  // false. It holds no more maps afterwards than before.
  absl::Status Browse(std::string after, size_t most,
                      absl::FunctionRef<bool(const Summary&)> visit);

  absl::StatusOr<Claim> Take(const std::string& name);
  // Makes the claim's map held, if there is one.
  absl::Status Load(Claim& claim);

  // These are stored before they show, and change nothing if they fail. After a store::Conflict,
  // take the claim again. `new_terrain` is a map whose terrain must be stored too, or null.
  absl::StatusOr<std::shared_ptr<LiveMap>> Put(Claim& claim, const store::Request& request,
                                               const grid::Map* new_terrain, Make make);
  absl::Status Remove(Claim& claim, const store::Request& request, bool only_if_lapsed = false);

  // Lets go of a shared map. Whoever still has it keeps up through the store, as another server
  // would.
  void Release(Claim& claim) { Hold(claim, nullptr); }

 private:
  // Fills in the write that ends a name's holder, given its last version if it is held, and stores
  // it.
  using Finish = absl::FunctionRef<absl::Status(store::Write, const Version*)>;

  absl::Status CheckRoom() const;
  absl::Status Succeed(const Claim& claim, const store::Request& request, Finish finish);
  absl::Status StoreDeletion(const Claim& claim, store::Write write);  // If the holder is stored.
  // The oldest map held that has this terrain, or null.
  std::shared_ptr<LiveMap> FindKin(int64_t terrain) const;
  absl::StatusOr<store::Replay> ReadLog(const std::string& name, const LiveMap* kin);
  void Hold(Claim& claim, std::shared_ptr<LiveMap> map);

  MapResources& resources_;
  Storage* const storage_;
  std::array<std::mutex, 256> name_mutexes_;  // By a hash of the name.

  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<LiveMap>> maps_;
  absl::flat_hash_map<int64_t, std::shared_ptr<LiveMap>> elders_;  // Of `maps_`, by terrain.
  std::atomic<uint64_t> last_retired_ = 0;  // The highest version of any map that has gone.
};

absl::Status NoSuchMap(const std::string& name);

}  // namespace keiro::world

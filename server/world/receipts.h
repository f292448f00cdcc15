#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "server/store/store.h"
#include "server/world/clock.h"

namespace keiro::world {

// The requests with ids that have been applied, each under the name of its map.
//
// Memory holds this server's own, for store::kReceiptLife or until kMostRecent more have come. The
// store holds every one that changed it, from any server and run. Thread-safe.
class Receipts {
 public:
  static constexpr size_t kMostRecent = 400'000;

  // The version that a request made, if it has been applied. It asks `store` too, unless that is
  // null. Another request under the same id is an error.
  absl::StatusOr<std::optional<uint64_t>> Find(const std::string& name,
                                               const store::Request& request, store::Store* store);
  // The same, but to have been applied is an error too.
  absl::Status CheckNew(const std::string& name, const store::Request& request,
                        store::Store* store = nullptr);

  void Note(const std::string& name, const store::Request& request, uint64_t version);

  void DropExpired(Clock::time_point now = Clock::now());

 private:
  // Receipts are dropped a generation at a time. With several, little is held past its time, and no
  // table is large enough for its growth to hold up an edit.
  static constexpr int kGenerations = 8;
  struct Generation {
    Clock::time_point began;
    absl::flat_hash_map<size_t, store::Receipt> receipts = {};  // By a hash of the name and id.
  };

  void Age(Clock::time_point now);  // With `mutex_` held.

  std::mutex mutex_;
  std::deque<Generation> generations_ = {{Clock::now()}};  // The oldest first.
};

}  // namespace keiro::world

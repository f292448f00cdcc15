#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "server/world/background.h"
#include "server/world/group.h"
#include "server/world/live_map.h"

namespace keiro::world {

inline constexpr size_t kMaxGroups = 100'000;

// A server's groups of sessions, by id. Thread-safe. No group may outlive it.
class Groups {
 public:
  struct Census {
    size_t groups = 0;
    size_t sessions = 0;
    size_t bytes = 0;
  };

  Groups(size_t most_bytes, GroupResources::Observer on_update);

  // Returns the new group's id.
  absl::StatusOr<std::string> Open(std::shared_ptr<LiveMap> map, const grid::Overrides& profile,
                                   GroupOptions options = {});

  // For a group that is gone, the error says why.
  absl::StatusOr<std::shared_ptr<Group>> Find(const std::string& id) const;

  void Close(const std::string& id);

  Census TakeCensus() const;

 private:
  // Frees the groups that have ended, and does so again every second.
  void Reap();
  void Bury(const std::string& id, Ending ending);

  const std::string run_;
  GroupResources resources_;

  mutable std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<Group>> groups_;
  absl::flat_hash_map<std::string, Ending> endings_;  // Of the groups that ended last,
  std::deque<std::string> ended_;                     // the oldest first.

  Background background_;  // Last, so that its jobs end first.
};

}  // namespace keiro::world

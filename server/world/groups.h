#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/world/background.h"
#include "server/world/group.h"
#include "server/world/live_map.h"
#include "server/world/registry.h"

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
  absl::StatusOr<std::string> Open(const std::shared_ptr<LiveMap>& map,
                                   const grid::Overrides& profile, GroupOptions options = {});

  // For a group that is gone, the error says why.
  absl::StatusOr<std::shared_ptr<Group>> Find(const std::string& id) const {
    return groups_.Find(id);
  }

  void Close(const std::string& id) { groups_.Close(id); }
  void Reap() { groups_.Reap(); }

  // Some of them may have ended.
  std::vector<std::shared_ptr<Group>> ListOn(const LiveMap& map) const;

  Census TakeCensus() const { return {groups_.size(), resources_.sessions, resources_.bytes}; }

 private:
  GroupResources resources_;
  Registry<Group> groups_{kMaxGroups};
  Background background_;  // Last, so that its jobs end first.
};

}  // namespace keiro::world

#include "server/world/groups.h"

#include "server/grid/status_macros.h"

#include <utility>

namespace keiro::world {

Groups::Groups(size_t most_bytes, GroupResources::Observer on_update)
    : resources_{most_bytes, std::move(on_update), background_},
      // Its jobs hold a group's lock, so they must not be starved by the calls that wait for it.
      background_(1, Priority::kNormal) {}

absl::StatusOr<std::string> Groups::Open(const std::shared_ptr<LiveMap>& map,
                                         const grid::Overrides& profile, GroupOptions options) {
  KEIRO_RETURN_IF_ERROR(RulesOn(map->Latest().map, profile).status());
  return groups_.Add(map->name(), std::make_shared<Group>(map, profile, options, resources_));
}

std::vector<std::shared_ptr<Group>> Groups::ListOn(const LiveMap& map) const {
  std::vector<std::shared_ptr<Group>> groups;
  for (auto& [id, group] : groups_.List()) {
    if (group->IsOn(map)) groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace keiro::world

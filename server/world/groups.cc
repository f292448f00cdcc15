#include "server/world/groups.h"

#include <chrono>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/world/names.h"

namespace keiro::world {

Groups::Groups(size_t most_bytes, GroupResources::Observer on_update)
    : run_(UnguessableId().substr(0, 8)),
      resources_{most_bytes, std::move(on_update), background_},
      // Its jobs hold a group's lock, so they must not be starved by the calls that wait for it.
      background_(1, Priority::kNormal) {
  Reap();
}

absl::StatusOr<std::string> Groups::Open(std::shared_ptr<LiveMap> map,
                                         const grid::Overrides& profile, GroupOptions options) {
  if (const auto usable = RulesOn(map->Latest().map, profile); !usable.ok()) return usable.status();
  std::string id =
      absl::StrCat(run_, ".", UnguessableId(), ".", absl::WebSafeBase64Escape(map->name()));
  auto group = std::make_shared<Group>(std::move(map), profile, options, resources_);
  const std::lock_guard lock(mutex_);
  if (groups_.size() == kMaxGroups) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the server holds %d groups, which is the limit; close one", kMaxGroups));
  }
  groups_.emplace(id, std::move(group));
  return id;
}

absl::StatusOr<std::shared_ptr<Group>> Groups::Find(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  if (const auto group = groups_.find(id); group != groups_.end()) return group->second;
  const auto ending = endings_.find(id);
  return StatusOf(ending == endings_.end() ? Ending::kLost : ending->second);
}

void Groups::Close(const std::string& id) {
  const absl::StatusOr<std::shared_ptr<Group>> group = Find(id);
  if (!group.ok()) return;
  (*group)->Close();
  Bury(id, Ending::kClosed);
}

Groups::Census Groups::TakeCensus() const {
  const std::lock_guard lock(mutex_);
  return {groups_.size(), resources_.sessions, resources_.bytes};
}

void Groups::Reap() {
  std::unique_lock lock(mutex_);
  const std::vector<std::pair<std::string, std::shared_ptr<Group>>> groups(groups_.begin(),
                                                                           groups_.end());
  lock.unlock();
  for (const auto& [id, group] : groups) {
    if (const std::optional<Ending> ending = group->CheckEnding()) Bury(id, *ending);
  }
  background_.Post(Clock::now() + std::chrono::seconds(1), [this] { Reap(); });
}

void Groups::Bury(const std::string& id, Ending ending) {
  const std::lock_guard lock(mutex_);
  if (groups_.erase(id) == 0) return;
  endings_.emplace(id, ending);
  ended_.push_back(id);
  if (ended_.size() <= kMaxGroups) return;
  endings_.erase(ended_.front());
  ended_.pop_front();
}

}  // namespace keiro::world

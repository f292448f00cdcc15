#include "server/world/recent_versions.h"

#include <algorithm>
#include <utility>

namespace keiro::world {

void RecentVersions::Keep(Version version, Clock::time_point now) {
  if (kept_.size() == kMostKept) kept_.pop_front();
  kept_.push_back({std::move(version), now + std::chrono::minutes(1)});
}

std::optional<Version> RecentVersions::Find(uint64_t number) const {
  const auto found =
      std::ranges::find(kept_, number, [](const Kept& kept) { return kept.version.number; });
  return found == kept_.end() ? std::nullopt : std::optional(found->version);
}

void RecentVersions::Forget(uint64_t number) {
  std::erase_if(kept_, [&](const Kept& kept) { return kept.version.number == number; });
}

void RecentVersions::DropExpired(Clock::time_point now) {
  while (!kept_.empty() && kept_.front().until < now) kept_.pop_front();
}

}  // namespace keiro::world

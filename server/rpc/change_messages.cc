#include "server/rpc/change_messages.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/rpc/path_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/world/names.h"

namespace keiro::rpc {
namespace {

constexpr int kMaxTried = 1024;
constexpr int kMaxProfileChanges = 1024;  // In one edit.

absl::StatusOr<grid::Link> ToLink(const v1::Link& message) {
  KEIRO_RETURN_IF_ERROR(world::CheckName("a link's id", message.id()));
  if (!message.has_from() || !message.has_to()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("link \"%s\" needs both `from` and `to`", message.id()));
  }
  KEIRO_ASSIGN_OR_RETURN(cost, grid::ToWeight(message.cost(), "a link's cost"));
  grid::Link link = {message.id(),
                     FromMessage(message.from()),
                     FromMessage(message.to()),
                     cost,
                     message.both_ways(),
                     {message.profiles().begin(), message.profiles().end()}};
  std::ranges::sort(link.profiles);
  link.profiles.erase(std::unique(link.profiles.begin(), link.profiles.end()), link.profiles.end());
  return link;
}

absl::StatusOr<grid::Change> ToChange(const v1::Change& change) {
  switch (change.kind_case()) {
    case v1::Change::kBlock: {
      KEIRO_ASSIGN_OR_RETURN(area, FromMessage(change.block()));
      return grid::Block{area};
    }
    case v1::Change::kOpen: {
      KEIRO_ASSIGN_OR_RETURN(area, FromMessage(change.open()));
      return grid::Open{area};
    }
    case v1::Change::kSetTerrain: {
      KEIRO_ASSIGN_OR_RETURN(area, FromMessage(change.set_terrain().area()));
      KEIRO_ASSIGN_OR_RETURN(terrain, ToTerrain(change.set_terrain().terrain()));
      return grid::SetTerrain{area, terrain};
    }
    case v1::Change::kPutObstacle: {
      KEIRO_RETURN_IF_ERROR(world::CheckName("an obstacle's id", change.put_obstacle().id()));
      KEIRO_ASSIGN_OR_RETURN(area, FromMessage(change.put_obstacle().area()));
      return grid::PutObstacle{{change.put_obstacle().id(), area}};
    }
    case v1::Change::kRemoveObstacle:
      KEIRO_RETURN_IF_ERROR(world::CheckName("an obstacle's id", change.remove_obstacle()));
      return grid::RemoveObstacle{change.remove_obstacle()};
    case v1::Change::kPutLink: {
      KEIRO_ASSIGN_OR_RETURN(link, ToLink(change.put_link()));
      return grid::PutLink{std::move(link)};
    }
    case v1::Change::kRemoveLink:
      KEIRO_RETURN_IF_ERROR(world::CheckName("a link's id", change.remove_link()));
      return grid::RemoveLink{change.remove_link()};
    case v1::Change::kSetProfile: {
      KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(change.set_profile()));
      return grid::SetProfile{std::make_shared<const grid::Overrides>(std::move(profile))};
    }
    case v1::Change::kRemoveProfile:
      KEIRO_RETURN_IF_ERROR(world::CheckName("a profile's name", change.remove_profile()));
      return grid::RemoveProfile{change.remove_profile()};
    case v1::Change::KIND_NOT_SET:
      break;
  }
  return absl::InvalidArgumentError(
      "a change is empty, or of a kind that this server does not know");
}

}  // namespace

absl::StatusOr<std::vector<grid::Change>> FromMessage(const Repeated<v1::Change>& changes) {
  const auto of_profiles = [](const v1::Change& change) {
    return change.has_set_profile() || change.has_remove_profile();
  };
  if (std::ranges::count_if(changes, of_profiles) > kMaxProfileChanges) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the edit has more than %d changes of profiles, which is the limit", kMaxProfileChanges));
  }
  std::vector<grid::Change> converted;
  converted.reserve(changes.size());
  for (const v1::Change& message : changes) {
    KEIRO_ASSIGN_OR_RETURN(change, ToChange(message));
    converted.push_back(std::move(change));
  }
  return converted;
}

absl::StatusOr<std::vector<world::Connection>> FromMessage(
    const Repeated<v1::Connection>& connections) {
  if (connections.size() > kMaxTried) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "there are %d connections, and the limit is %d", connections.size(), kMaxTried));
  }
  std::vector<world::Connection> converted;
  for (const v1::Connection& connection : connections) {
    if (!connection.has_start()) return absl::InvalidArgumentError("a connection has no start");
    KEIRO_ASSIGN_OR_RETURN(goals, FromMessage(connection.goals()));
    KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(connection.profile()));
    converted.push_back({FromMessage(connection.start()), std::move(goals), std::move(profile)});
  }
  return converted;
}

void ToMessage(const grid::Obstacle& obstacle, v1::Obstacle& message) {
  message.set_id(obstacle.id);
  ToMessage(obstacle.area, *message.mutable_area());
}

void ToMessage(const grid::Link& link, v1::Link& message) {
  message.set_id(link.id);
  ToMessage(link.from, *message.mutable_from());
  ToMessage(link.to, *message.mutable_to());
  message.set_cost(static_cast<double>(link.cost) / grid::kUnitWeight);
  message.set_both_ways(link.both_ways);
  message.mutable_profiles()->Assign(link.profiles.begin(), link.profiles.end());
}

}  // namespace keiro::rpc

#include "server/rpc/messages.h"

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <limits>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/rpc/status_macros.h"
#include "server/search/waypoints.h"
#include "server/world/names.h"

namespace keiro::rpc {
namespace {

// The engine's enums list the same values as the API's, less the unspecified one that comes first.
template <typename To, typename From>
constexpr To ToApi(From value) {
  return static_cast<To>(static_cast<int>(value) + 1);
}
template <typename To, typename From>
constexpr To FromApi(From value) {
  return static_cast<To>(static_cast<int>(value) - 1);
}
static_assert(ToApi<v1::Corners>(grid::Corners::kAlways) == v1::Corners_MAX);
static_assert(ToApi<v1::Algorithm>(route::Algorithm::kLandmarks) == v1::Algorithm_MAX);

absl::StatusOr<grid::Terrain> ToTerrain(uint32_t terrain) {
  if (terrain <= std::numeric_limits<grid::Terrain>::max()) {
    return static_cast<grid::Terrain>(terrain);
  }
  return absl::InvalidArgumentError(absl::StrFormat("terrain %d is not a byte, 0 to 255", terrain));
}

absl::StatusOr<grid::Weight> ToWeight(const v1::TerrainRule& rule) {
  if (rule.has_weight()) return grid::ToWeight(rule.weight());
  if (rule.blocked()) return grid::kBlockedTerrain;
  return absl::InvalidArgumentError("it needs a weight, or `blocked` set to true");
}

absl::StatusOr<grid::Rectangle> ToRectangle(const v1::Rectangle& area) {
  if (!area.has_origin()) return absl::InvalidArgumentError("a rectangle needs an origin");
  if (area.origin().z() != 0) {
    return absl::OutOfRangeError(
        absl::StrFormat("there is no floor %d: the map has only floor 0", area.origin().z()));
  }
  const auto side = [](bool given, uint32_t cells) {
    return given ? static_cast<int>(std::min<uint32_t>(cells, std::numeric_limits<int>::max())) : 1;
  };
  return grid::Rectangle{
      FromMessage(area.origin()),
      {side(area.has_width(), area.width()), side(area.has_height(), area.height())}};
}

absl::StatusOr<grid::Change> ToChange(const v1::Change& change) {
  switch (change.kind_case()) {
    case v1::Change::kBlock: {
      KEIRO_ASSIGN_OR_RETURN(area, ToRectangle(change.block()));
      return grid::Block{area};
    }
    case v1::Change::kOpen: {
      KEIRO_ASSIGN_OR_RETURN(area, ToRectangle(change.open()));
      return grid::Open{area};
    }
    case v1::Change::kSetTerrain: {
      KEIRO_ASSIGN_OR_RETURN(area, ToRectangle(change.set_terrain().area()));
      KEIRO_ASSIGN_OR_RETURN(terrain, ToTerrain(change.set_terrain().terrain()));
      return grid::SetTerrain{area, terrain};
    }
    case v1::Change::kPutObstacle: {
      KEIRO_RETURN_IF_ERROR(world::CheckName("an obstacle's id", change.put_obstacle().id()));
      KEIRO_ASSIGN_OR_RETURN(area, ToRectangle(change.put_obstacle().area()));
      return grid::PutObstacle{{change.put_obstacle().id(), area}};
    }
    case v1::Change::kRemoveObstacle:
      KEIRO_RETURN_IF_ERROR(world::CheckName("an obstacle's id", change.remove_obstacle()));
      return grid::RemoveObstacle{change.remove_obstacle()};
    default:
      break;
  }
  return absl::InvalidArgumentError(
      "a change is empty, or of a kind that this server does not know");
}

}  // namespace

grid::Cell FromMessage(const v1::Cell& cell) {
  return cell.z() == 0 ? grid::Cell{cell.x(), cell.y()} : grid::Cell{-1, -1};
}

absl::StatusOr<grid::Profile> FromMessage(const v1::Profile& profile, grid::Profile inherited) {
  if (profile.moves() == 4 || profile.moves() == 8) {
    inherited.moves = static_cast<int>(profile.moves());
  } else if (profile.moves() != 0) {
    return absl::InvalidArgumentError(
        absl::StrFormat("moves is %d; it must be 4 or 8", profile.moves()));
  }
  if (!v1::Corners_IsValid(profile.corners())) {
    return absl::InvalidArgumentError(
        absl::StrFormat("corner rule %d is unknown", profile.corners()));
  }
  if (profile.corners() != v1::CORNERS_UNSPECIFIED) {
    inherited.corners = FromApi<grid::Corners>(profile.corners());
  }
  std::bitset<256> seen;
  for (const v1::TerrainRule& rule : profile.terrains()) {
    KEIRO_ASSIGN_OR_RETURN(terrain, ToTerrain(rule.terrain()));
    const absl::StatusOr<grid::Weight> weight =
        seen[terrain] ? absl::InvalidArgumentError("it has two rules") : ToWeight(rule);
    if (!weight.ok()) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "terrain %s: %s", grid::DescribeTerrain(terrain), weight.status().message()));
    }
    seen.set(terrain);
    inherited.weights[terrain] = *weight;
  }
  return inherited;
}

absl::StatusOr<std::vector<grid::Change>> FromMessage(
    const google::protobuf::RepeatedPtrField<v1::Change>& changes) {
  std::vector<grid::Change> converted;
  converted.reserve(changes.size());
  for (const v1::Change& message : changes) {
    KEIRO_ASSIGN_OR_RETURN(change, ToChange(message));
    converted.push_back(std::move(change));
  }
  return converted;
}

absl::StatusOr<route::Algorithm> FromMessage(v1::Algorithm algorithm) {
  if (algorithm == v1::ALGORITHM_UNSPECIFIED) return route::Algorithm::kAuto;
  if (v1::Algorithm_IsValid(algorithm)) return FromApi<route::Algorithm>(algorithm);
  return absl::InvalidArgumentError(absl::StrFormat("algorithm %d is unknown", algorithm));
}

void ToMessage(grid::Cell cell, v1::Cell& message) {
  message.set_x(cell.x);
  message.set_y(cell.y);
}

void ToMessage(std::span<const grid::Cell> cells, v1::Cells& message) {
  const int count = static_cast<int>(2 * cells.size());
  message.mutable_xy()->Reserve(count);
  int32_t* xy = message.mutable_xy()->AddNAlreadyReserved(count);
  for (const grid::Cell cell : cells) {
    *xy++ = cell.x;
    *xy++ = cell.y;
  }
}

void ToMessage(const grid::Profile& profile, v1::Profile& message) {
  message.set_moves(profile.moves);
  message.set_corners(ToApi<v1::Corners>(profile.corners));
  for (uint32_t terrain = 0; terrain < profile.weights.size(); ++terrain) {
    const grid::Weight weight = profile.weights[terrain];
    if (weight == grid::kUnknownTerrain) continue;
    v1::TerrainRule& rule = *message.add_terrains();
    rule.set_terrain(terrain);
    if (weight == grid::kBlockedTerrain) {
      rule.set_blocked(true);
    } else {
      rule.set_weight(static_cast<double>(weight) / grid::kUnitWeight);
    }
  }
}

void ToMessage(const grid::Obstacle& obstacle, v1::Obstacle& message) {
  message.set_id(obstacle.id);
  v1::Rectangle& area = *message.mutable_area();
  ToMessage(obstacle.area.origin, *area.mutable_origin());
  area.set_width(obstacle.area.extent.width);
  area.set_height(obstacle.area.extent.height);
}

void ToMessage(const route::Answer& answer, const grid::ReducedWeights& weights, v1::Detail detail,
               v1::Path& message) {
  message.set_status(ToApi<v1::PathStatus>(answer.status));
  message.set_layer(ToApi<v1::Layer>(answer.layer));
  message.set_cost(weights.ToUserCost(answer.cost));
  if (answer.waypoints.empty() || detail == v1::DETAIL_COST) return;
  if (detail == v1::DETAIL_CELLS) {
    std::vector<grid::Cell> cells;
    search::ForEachCell(answer.waypoints, [&](grid::Cell cell) { cells.push_back(cell); });
    ToMessage(cells, *message.mutable_waypoints());
  } else {
    ToMessage(answer.waypoints, *message.mutable_waypoints());
  }
}

}  // namespace keiro::rpc

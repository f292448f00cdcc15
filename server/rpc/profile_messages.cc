#include "server/rpc/profile_messages.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/rpc/api_enums.h"
#include "server/rpc/cell_messages.h"
#include "server/world/names.h"

namespace keiro::rpc {
namespace {

static_assert(ToApi<v1::Corners>(grid::Corners::kAlways) == v1::Corners_MAX);

absl::StatusOr<grid::Weight> ToWeight(const v1::TerrainRule& rule) {
  if (rule.has_weight()) return grid::ToWeight(rule.weight());
  if (rule.blocked()) return grid::kBlockedTerrain;
  return absl::InvalidArgumentError("it needs a weight, or `blocked` set to true");
}

absl::StatusOr<grid::Walking> ToWalking(const v1::Walking& walking) {
  KEIRO_RETURN_IF_ERROR(CheckRange("height", walking.height(), 1, grid::kMaxUnitSize));
  KEIRO_RETURN_IF_ERROR(CheckRange("step_up", walking.step_up(), 0, grid::kMaxClimb));
  KEIRO_RETURN_IF_ERROR(CheckRange("drop", walking.drop(), 0, grid::kMaxClimb));
  return grid::Walking{std::max(static_cast<int>(walking.height()), 1),
                       static_cast<int>(walking.step_up()), static_cast<int>(walking.drop())};
}

}  // namespace

absl::StatusOr<grid::Terrain> ToTerrain(uint32_t terrain) {
  if (terrain <= std::numeric_limits<grid::Terrain>::max()) {
    return static_cast<grid::Terrain>(terrain);
  }
  return absl::InvalidArgumentError(absl::StrFormat("terrain %d is not a byte, 0 to 255", terrain));
}

absl::StatusOr<grid::Overrides> FromMessage(const v1::Profile& profile) {
  grid::Overrides overrides;
  if (!profile.name().empty()) {
    KEIRO_RETURN_IF_ERROR(world::CheckName("a profile's name", profile.name()));
    overrides.name = profile.name();
  }
  if (const uint32_t moves = profile.moves();
      moves == 4 || moves == 8 || moves == 6 || moves == 26) {
    overrides.moves = static_cast<int>(moves);
  } else if (moves != 0) {
    return absl::InvalidArgumentError(
        absl::StrFormat("moves is %d; it must be 4 or 8, or among voxels 6 or 26", moves));
  }
  KEIRO_RETURN_IF_ERROR(CheckKnown("corners", profile.corners()));
  if (profile.corners() != v1::CORNERS_UNSPECIFIED)
    overrides.corners = FromApi<grid::Corners>(profile.corners());
  KEIRO_RETURN_IF_ERROR(CheckRange("size", profile.size(), 1, grid::kMaxUnitSize));
  if (profile.size() != 0) overrides.size = static_cast<int>(profile.size());
  if (profile.has_walking()) {
    KEIRO_ASSIGN_OR_RETURN(walking, ToWalking(profile.walking()));
    overrides.walking = walking;
  }

  for (const v1::TerrainRule& rule : profile.terrains()) {
    KEIRO_ASSIGN_OR_RETURN(terrain, ToTerrain(rule.terrain()));
    const absl::StatusOr<grid::Weight> weight = overrides.weights[terrain] != grid::kUnknownTerrain
                                                    ? absl::InvalidArgumentError("it has two rules")
                                                    : ToWeight(rule);
    if (!weight.ok()) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "terrain %s: %s", grid::DescribeTerrain(terrain), weight.status().message()));
    }
    overrides.weights[terrain] = *weight;
  }
  return overrides;
}

void ToMessage(const grid::Profile& profile, v1::Profile& message) {
  ToMessage(grid::Overrides{grid::kDefaultProfile, profile.moves, profile.corners, profile.weights,
                            profile.size, profile.walking},
            message);
}

absl::StatusOr<grid::Profile> ToDefaultProfile(const v1::Profile& profile,
                                               const grid::Profile& standard) {
  KEIRO_ASSIGN_OR_RETURN(overrides, FromMessage(profile));
  if (overrides.name != grid::kDefaultProfile) {
    return absl::InvalidArgumentError(
        "a new map's profile is its default one; add named ones by an edit");
  }
  return overrides.AppliedTo(standard);
}

void ToMessage(const grid::Overrides& profile, v1::Profile& message) {
  if (profile.name != grid::kDefaultProfile) message.set_name(profile.name);
  message.set_moves(profile.moves.value_or(0));
  if (profile.corners.has_value()) message.set_corners(ToApi<v1::Corners>(*profile.corners));
  message.set_size(profile.size.value_or(0));
  if (profile.walking.has_value()) {
    message.mutable_walking()->set_height(profile.walking->height);
    message.mutable_walking()->set_step_up(profile.walking->step_up);
    message.mutable_walking()->set_drop(profile.walking->drop);
  }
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

}  // namespace keiro::rpc

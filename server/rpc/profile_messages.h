// Profiles, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "keiro/v1/profile.pb.h"
#include "server/grid/profile.h"

namespace keiro::rpc {

absl::StatusOr<grid::Terrain> ToTerrain(uint32_t terrain);
absl::StatusOr<grid::Overrides> FromMessage(const v1::Profile& profile);
// The profile of a new map, which inherits from `standard`.
absl::StatusOr<grid::Profile> ToDefaultProfile(
    const v1::Profile& profile, const grid::Profile& standard = grid::Profile::Standard());

void ToMessage(const grid::Overrides& profile, v1::Profile& message);
void ToMessage(const grid::Profile& profile, v1::Profile& message);

}  // namespace keiro::rpc

// Pursuits, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include "absl/status/statusor.h"
#include "keiro/v1/pursuit_service.pb.h"
#include "server/pursuit/game.h"
#include "server/pursuit/sighting.h"
#include "server/pursuit/team.h"
#include "server/world/live_pursuit.h"

namespace keiro::rpc {

absl::StatusOr<pursuit::Tactics> FromMessage(const v1::Tactics& message);
absl::StatusOr<world::Allowance> AllowanceOf(const v1::Tactics& message);
absl::StatusOr<pursuit::Rules> FromMessage(const v1::PursuitRules& message);
absl::StatusOr<pursuit::PillCells> FromMessage(const v1::Pills& message);
absl::StatusOr<pursuit::Sighting> FromMessage(const v1::TickPursuitRequest& message);

void ToMessage(const grid::Shape& shape, grid::Cell junction, grid::Cell next,
               v1::Prediction& message);

}  // namespace keiro::rpc

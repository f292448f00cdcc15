// The arena's games, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "keiro/v1/pursuit_service.pb.h"
#include "server/pursuit/match.h"
#include "server/pursuit/venue.h"

namespace keiro::rpc {

absl::StatusOr<pursuit::Setup> FromMessage(const v1::GameSetup& message);
absl::StatusOr<pursuit::Level> FromMessage(const v1::Level& message);
// The step that the target is steered by, if it is.
absl::StatusOr<std::optional<grid::Cell>> FromMessage(v1::Steer steer);

// The frame has the level if that is new, or if `with_level`.
void ToMessage(pursuit::Match& match, bool with_level, v1::GameFrame& message);
void ToMessage(const pursuit::Match& match, v1::GameResult& message);

}  // namespace keiro::rpc

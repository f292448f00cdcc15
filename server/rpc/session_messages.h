// Sessions, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include "absl/status/statusor.h"
#include "keiro/v1/session_service.pb.h"
#include "server/world/roster.h"

namespace keiro::rpc {

absl::StatusOr<world::Tick> FromMessage(const v1::TickRequest& request, const grid::Map& map);

void ToMessage(const world::SessionState& state, v1::Session& message);
// As much of a set as `request` asks for.
absl::Status ToMessage(const pathset::PathGraph& paths, const v1::ReadSessionRequest& request,
                       v1::PathSet& message);

}  // namespace keiro::rpc

// Edits, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "keiro/v1/map_service.pb.h"
#include "server/grid/change.h"
#include "server/rpc/cell_messages.h"
#include "server/world/connection.h"

namespace keiro::rpc {

absl::StatusOr<std::vector<grid::Change>> FromMessage(const Repeated<v1::Change>& changes);
absl::StatusOr<std::vector<world::Connection>> FromMessage(
    const Repeated<v1::Connection>& connections);

void ToMessage(const grid::Obstacle& obstacle, v1::Obstacle& message);
void ToMessage(const grid::Link& link, v1::Link& message);

}  // namespace keiro::rpc

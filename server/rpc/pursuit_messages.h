// Pursuits, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "keiro/v1/pursuit_service.pb.h"
#include "server/pursuit/game.h"
#include "server/pursuit/sighting.h"
#include "server/pursuit/team.h"
#include "server/world/background.h"

namespace keiro::rpc {

// What a tick may spend: the time if there is one, and otherwise the rounds.
struct Allowance {
  pursuit::Rounds rounds;
  std::optional<world::Clock::duration> time;
};

// Fails on a value that this server does not know, which a newer client may send.
absl::Status CheckKnown(const char* field, int value, bool known);
absl::StatusOr<std::vector<grid::Voxel>> Unpack(const char* field, const v1::Cells& cells,
                                                int most);

absl::StatusOr<pursuit::Tactics> FromMessage(const v1::Tactics& message);
absl::StatusOr<Allowance> AllowanceOf(const v1::Tactics& message);
absl::StatusOr<pursuit::Rules> FromMessage(const v1::PursuitRules& message);
absl::StatusOr<pursuit::PillCells> FromMessage(const v1::Pills& message);
absl::StatusOr<pursuit::Sighting> FromMessage(const v1::TickPursuitRequest& message);

void ToMessage(const grid::Shape& shape, grid::Cell junction, grid::Cell next,
               v1::Prediction& message);

}  // namespace keiro::rpc

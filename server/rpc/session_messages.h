// Sessions, and the lifetimes of whatever callers open, between the API's messages and the engine's
// types. What comes in is checked.

#pragma once

#include <chrono>
#include <cstdint>

#include "absl/status/statusor.h"
#include "keiro/v1/session_service.pb.h"
#include "server/world/roster.h"

namespace keiro::rpc {

// From the fields `idle_seconds` and `heartbeat_millis`, where 0 asks for the default.
absl::StatusOr<std::chrono::seconds> ToIdleTime(uint32_t seconds);
absl::StatusOr<std::chrono::milliseconds> ToHeartbeat(uint32_t millis);

void ToMessage(const world::SessionState& state, v1::Session& message);

}  // namespace keiro::rpc

// Sessions, from the engine's types to the API's messages.

#pragma once

#include "keiro/v1/session_service.pb.h"
#include "server/world/roster.h"

namespace keiro::rpc {

void ToMessage(const world::SessionState& state, v1::Session& message);

}  // namespace keiro::rpc

#pragma once

#include "keiro/v1/maze_service.pb.h"
#include "server/rpc/call.h"
#include "server/rpc/metrics.h"
#include "server/world/world.h"

namespace keiro::rpc {

// MazeService, apart from its transport. The service's proto is the contract. Thread-safe.
class MazeHandlers {
 public:
  MazeHandlers(world::World& /*world*/, Metrics& /*metrics*/) {}
};

}  // namespace keiro::rpc

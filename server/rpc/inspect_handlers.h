#pragma once

#include "keiro/v1/inspect_service.pb.h"
#include "server/rpc/call.h"
#include "server/rpc/metrics.h"
#include "server/world/world.h"

namespace keiro::rpc {

// InspectService, apart from its transport. The service's proto is the contract. Thread-safe.
class InspectHandlers {
 public:
  InspectHandlers(world::World& /*world*/, Metrics& /*metrics*/) {}
};

}  // namespace keiro::rpc

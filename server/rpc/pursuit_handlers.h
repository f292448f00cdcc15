#pragma once

#include "absl/status/status.h"
#include "keiro/v1/pursuit_service.pb.h"
#include "server/rpc/arena_handlers.h"
#include "server/rpc/call.h"
#include "server/rpc/metrics.h"
#include "server/world/world.h"

namespace keiro::rpc {

// PursuitService, apart from its transport. The service's proto is the contract. Thread-safe.
class PursuitHandlers : public ArenaHandlers {
 public:
  PursuitHandlers(world::World& world, Metrics& metrics)
      : ArenaHandlers(world), world_(world), metrics_(metrics) {}

  using ArenaHandlers::Handle;
  absl::Status Handle(Call call, const v1::OpenPursuitRequest& request,
                      v1::OpenPursuitResponse& response);
  absl::Status Handle(Call call, const v1::TickPursuitRequest& request,
                      v1::TickPursuitResponse& response);
  absl::Status Handle(Call call, const v1::ClosePursuitRequest& request,
                      v1::ClosePursuitResponse& response);

 private:
  world::World& world_;
  Metrics& metrics_;
};

}  // namespace keiro::rpc

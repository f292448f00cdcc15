#pragma once

#include "absl/status/status.h"
#include "keiro/v1/pursuit_service.pb.h"
#include "server/rpc/arena_handlers.h"
#include "server/rpc/call.h"
#include "server/rpc/metrics.h"
#include "server/world/pursuit_time.h"
#include "server/world/registry.h"
#include "server/world/tenant.h"
#include "server/world/world.h"

namespace keiro::rpc {

// PursuitService, apart from its transport. The service's proto is the contract. Thread-safe.
class PursuitHandlers : public ArenaHandlers {
 public:
  PursuitHandlers(world::World& world, Metrics& metrics);
  ~PursuitHandlers();

  using ArenaHandlers::Handle;
  absl::Status Handle(Call call, const v1::OpenPursuitRequest& request,
                      v1::OpenPursuitResponse& response);
  absl::Status Handle(Call call, const v1::TickPursuitRequest& request,
                      v1::TickPursuitResponse& response);
  absl::Status Handle(Call call, const v1::ClosePursuitRequest& request,
                      v1::ClosePursuitResponse& response);

 private:
  struct Open;

  absl::Status Tick(Call call, world::Clock::time_point begin, Open& open,
                    const v1::TickPursuitRequest& request, v1::TickPursuitResponse& response);

  world::World& world_;
  prometheus::Counter& rollouts_;
  prometheus::Counter& late_ticks_;
  prometheus::Counter& unsearched_ticks_;
  world::ThinkingSeats seats_;
  std::unique_ptr<world::Registry<world::Tenant<Open>>> pursuits_;
};

}  // namespace keiro::rpc

#pragma once

#include <memory>

#include "absl/status/status.h"
#include "keiro/v1/pursuit_service.pb.h"
#include "server/rpc/call.h"
#include "server/rpc/metrics.h"
#include "server/world/registry.h"
#include "server/world/tenant.h"
#include "server/world/world.h"

namespace keiro::rpc {

// The methods of PursuitService that play games in the arena. Thread-safe.
class ArenaHandlers {
 public:
  ArenaHandlers(world::World& world, Metrics& metrics);
  ~ArenaHandlers();

  absl::Status Handle(Call call, const v1::OpenGameRequest& request,
                      v1::OpenGameResponse& response);
  absl::Status Handle(Call call, const v1::StepGameRequest& request,
                      v1::StepGameResponse& response);
  absl::Status Handle(Call call, const v1::CloseGameRequest& request,
                      v1::CloseGameResponse& response);
  absl::Status Handle(Call call, const v1::PlayGamesRequest& request,
                      Sender<v1::PlayGamesResponse> send);

 private:
  struct Game;

  world::World& world_;
  std::unique_ptr<world::Registry<world::Tenant<Game>>> games_;
};

}  // namespace keiro::rpc

#pragma once

#include "absl/status/status.h"
#include "keiro/v1/pursuit_service.pb.h"
#include "server/rpc/call.h"
#include "server/world/world.h"

namespace keiro::rpc {

// The methods of PursuitService that play games in the arena. Thread-safe.
class ArenaHandlers {
 public:
  explicit ArenaHandlers(world::World& world) : world_(world) {}

  absl::Status Handle(Call call, const v1::OpenGameRequest& request,
                      v1::OpenGameResponse& response);
  absl::Status Handle(Call call, const v1::StepGameRequest& request,
                      v1::StepGameResponse& response);
  absl::Status Handle(Call call, const v1::CloseGameRequest& request,
                      v1::CloseGameResponse& response);
  absl::Status Handle(Call call, const v1::PlayGamesRequest& request,
                      Sender<v1::PlayGamesResponse> send);

 private:
  world::World& world_;
};

}  // namespace keiro::rpc

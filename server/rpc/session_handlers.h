#pragma once

#include "absl/status/status.h"
#include "keiro/v1/session_service.pb.h"
#include "server/rpc/call.h"
#include "server/rpc/metrics.h"
#include "server/world/world.h"

namespace keiro::rpc {

// SessionService, apart from its transport. The service's proto is the contract. Thread-safe.
class SessionHandlers {
 public:
  SessionHandlers(world::World& world, Metrics& metrics) : world_(world), metrics_(metrics) {}

  absl::Status Handle(Call call, const v1::OpenGroupRequest& request,
                      v1::OpenGroupResponse& response);
  absl::Status Handle(Call call, const v1::TickRequest& request, v1::TickResponse& response);
  absl::Status Handle(Call call, const v1::ReadSessionRequest& request,
                      v1::ReadSessionResponse& response);
  absl::Status Handle(Call call, const v1::CloseGroupRequest& request,
                      v1::CloseGroupResponse& response);

  // Runs until the group ends, the call is abandoned, or `send` returns false.
  absl::Status Handle(Call call, const v1::WatchGroupRequest& request,
                      Sender<v1::WatchGroupResponse> send);

 private:
  world::World& world_;
  Metrics& metrics_;
};

}  // namespace keiro::rpc

#pragma once

#include "absl/status/status.h"
#include "keiro/v1/inspect_service.pb.h"
#include "server/rpc/call.h"
#include "server/world/world.h"

namespace keiro::rpc {

// InspectService, apart from its transport. The service's proto is the contract. Its searches count
// neither in the metrics of queries nor toward building indexes. Thread-safe.
class InspectHandlers {
 public:
  explicit InspectHandlers(world::World& world) : world_(world) {}

  absl::Status Handle(Call call, const v1::DrawGroundRequest& request,
                      v1::DrawGroundResponse& response);
  absl::Status Handle(Call call, const v1::DrawRegionsRequest& request,
                      v1::DrawRegionsResponse& response);
  absl::Status Handle(Call call, const v1::DrawCostMapRequest& request,
                      v1::DrawCostMapResponse& response);
  absl::Status Handle(Call call, const v1::ExplainPathRequest& request,
                      v1::ExplainPathResponse& response);
  absl::Status Handle(Call call, const v1::ListSessionsRequest& request,
                      v1::ListSessionsResponse& response);

  // Runs until the map is gone, the call is abandoned, or `send` returns false.
  absl::Status Handle(Call call, const v1::WatchMapRequest& request,
                      Sender<v1::WatchMapResponse> send);

 private:
  world::World& world_;
};

}  // namespace keiro::rpc

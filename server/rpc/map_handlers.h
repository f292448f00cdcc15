#pragma once

#include "absl/status/status.h"
#include "keiro/v1/map_service.pb.h"
#include "server/rpc/call.h"
#include "server/rpc/metrics.h"
#include "server/rpc/path_messages.h"
#include "server/world/world.h"

namespace keiro::rpc {

// MapService, apart from its transport. The service's proto is the contract. Thread-safe.
class MapHandlers {
 public:
  MapHandlers(world::World& world, Metrics& metrics) : world_(world), metrics_(metrics) {}

  absl::Status Handle(Call call, const v1::CreateMapRequest& request,
                      v1::CreateMapResponse& response);
  absl::Status Handle(Call call, const v1::UploadCellsRequest& request,
                      v1::UploadCellsResponse& response);
  absl::Status Handle(Call call, const v1::ListMapsRequest& request,
                      v1::ListMapsResponse& response);
  absl::Status Handle(Call call, const v1::GetMapRequest& request, v1::GetMapResponse& response);
  absl::Status Handle(Call call, const v1::ReadCellsRequest& request,
                      v1::ReadCellsResponse& response);
  absl::Status Handle(Call call, const v1::ListObstaclesRequest& request,
                      v1::ListObstaclesResponse& response);
  absl::Status Handle(Call call, const v1::ListLinksRequest& request,
                      v1::ListLinksResponse& response);
  absl::Status Handle(Call call, const v1::EditMapRequest& request, v1::EditMapResponse& response);
  absl::Status Handle(Call call, const v1::TryEditRequest& request, v1::TryEditResponse& response);
  absl::Status Handle(Call call, const v1::TryEditsRequest& request,
                      v1::TryEditsResponse& response);
  absl::Status Handle(Call call, const v1::ForkMapRequest& request, v1::ForkMapResponse& response);
  absl::Status Handle(Call call, const v1::RenewLeaseRequest& request,
                      v1::RenewLeaseResponse& response);
  absl::Status Handle(Call call, const v1::DeleteMapRequest& request,
                      v1::DeleteMapResponse& response);
  absl::Status Handle(Call call, const v1::WaitForIndexesRequest& request,
                      v1::WaitForIndexesResponse& response);

 private:
  absl::Status Try(const v1::TryEditRequest& request, v1::TryEditResponse& response,
                   ReplySize& size);

  world::World& world_;
  Metrics& metrics_;
};

}  // namespace keiro::rpc

#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "keiro/v1/path_service.pb.h"
#include "server/rpc/call.h"
#include "server/rpc/metrics.h"
#include "server/world/world.h"

namespace keiro::rpc {

// PathService, apart from its transport. The service's proto is the contract. Thread-safe.
class PathHandlers {
 public:
  PathHandlers(world::World& world, Metrics& metrics) : world_(world), metrics_(metrics) {}

  absl::Status Handle(Call call, const v1::FindPathRequest& request,
                      v1::FindPathResponse& response);
  absl::Status Handle(Call call, const v1::FindPathsRequest& request,
                      v1::FindPathsResponse& response);

  // One message of a stream. `map` is the stream's own: empty at first, and set by this.
  absl::Status HandleStreamed(std::string& map, const v1::StreamPathsRequest& request,
                              v1::StreamPathsResponse& response);

 private:
  struct Setting;
  class Worker;

  absl::StatusOr<Setting> Prepare(const std::string& map, const v1::PathOptions& options);
  absl::Status FindPath(const std::string& map, const v1::FindPathRequest& request,
                        v1::FindPathResponse& response);

  world::World& world_;
  Metrics& metrics_;
};

}  // namespace keiro::rpc

#pragma once

#include "absl/status/status.h"
#include "keiro/v1/maze_service.pb.h"
#include "server/rpc/call.h"
#include "server/world/world.h"

namespace keiro::rpc {

// MazeService, apart from its transport. The service's proto is the contract. Thread-safe.
class MazeHandlers {
 public:
  explicit MazeHandlers(world::World& world) : world_(world) {}

  absl::Status Handle(Call call, const v1::GenerateMazeRequest& request,
                      v1::GenerateMazeResponse& response);
  absl::Status Handle(Call call, const v1::OrderMazeRequest& request,
                      v1::OrderMazeResponse& response);
  absl::Status Handle(Call call, const v1::MeasureMazeRequest& request,
                      v1::MeasureMazeResponse& response);
  static absl::Status Handle(Call call, const v1::SampleMazesRequest& request,
                             v1::SampleMazesResponse& response);
  absl::Status Handle(Call call, const v1::ExploreMazeRequest& request,
                      Sender<v1::ExploreMazeResponse> send);
  absl::Status Handle(Call call, const v1::OpenExplorerRequest& request,
                      v1::OpenExplorerResponse& response);
  absl::Status Handle(Call call, const v1::StepExplorerRequest& request,
                      v1::StepExplorerResponse& response);
  absl::Status Handle(Call call, const v1::CloseExplorerRequest& request,
                      v1::CloseExplorerResponse& response);

 private:
  world::World& world_;
};

}  // namespace keiro::rpc

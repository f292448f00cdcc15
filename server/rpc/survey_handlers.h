#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "keiro/v1/survey_service.pb.h"
#include "server/route/scratch_pool.h"
#include "server/route/surveyor.h"
#include "server/rpc/call.h"
#include "server/world/world.h"

namespace keiro::rpc {

// SurveyService, apart from its transport. The service's proto is the contract. Thread-safe.
class SurveyHandlers {
 public:
  explicit SurveyHandlers(world::World& world) : world_(world) {}

  absl::Status Handle(Call call, const v1::CheckReachableRequest& request,
                      v1::CheckReachableResponse& response);
  absl::Status Handle(Call call, const v1::CheckSightRequest& request,
                      v1::CheckSightResponse& response);
  absl::Status Handle(Call call, const v1::FindNearestRequest& request,
                      v1::FindNearestResponse& response);
  absl::Status Handle(Call call, const v1::FindCostsRequest& request,
                      v1::FindCostsResponse& response);
  absl::Status Handle(Call call, const v1::FindRangeRequest& request,
                      v1::FindRangeResponse& response);
  absl::Status Handle(Call call, const v1::FindFlowFieldRequest& request,
                      v1::FindFlowFieldResponse& response);

 private:
  absl::StatusOr<std::shared_ptr<const world::Field>> MakeField(
      const v1::FindFlowFieldRequest& request);

  world::World& world_;
  route::ScratchPool<route::Surveyor> surveyors_;
};

}  // namespace keiro::rpc

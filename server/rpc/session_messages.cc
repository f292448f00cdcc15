#include "server/rpc/session_messages.h"

#include "server/grid/status_macros.h"
#include "server/rpc/path_messages.h"

namespace keiro::rpc {

absl::StatusOr<std::chrono::seconds> ToIdleTime(uint32_t seconds) {
  KEIRO_RETURN_IF_ERROR(CheckRange("idle_seconds", seconds, 1, 86'400));
  return std::chrono::seconds(seconds != 0 ? seconds : 300);
}

absl::StatusOr<std::chrono::milliseconds> ToHeartbeat(uint32_t millis) {
  KEIRO_RETURN_IF_ERROR(CheckRange("heartbeat_millis", millis, 10, 60'000));
  return std::chrono::milliseconds(millis != 0 ? millis : 5000);
}

void ToMessage(const world::SessionState& state, v1::Session& message) {
  message.set_id(state.id);
  message.set_revision(state.revision);
  ToMessage(state.shape.VoxelOf(state.course.start), *message.mutable_start());
  ToMessage(state.shape.VoxelOf(state.course.goal), *message.mutable_goal());
  ToMessage(state.course.answer, state.shape, state.weights, v1::DETAIL_WAYPOINTS,
            *message.mutable_path());
  message.set_searches(state.course.searches);
}

}  // namespace keiro::rpc

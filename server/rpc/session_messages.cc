#include "server/rpc/session_messages.h"

#include "server/rpc/path_messages.h"

namespace keiro::rpc {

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

#include "server/rpc/map_messages.h"

#include "server/grid/status_macros.h"
#include "server/rpc/cell_messages.h"
#include "server/rpc/frame_messages.h"
#include "server/rpc/profile_messages.h"

namespace keiro::rpc {

absl::StatusOr<std::optional<std::chrono::milliseconds>> ToLease(uint32_t seconds) {
  KEIRO_RETURN_IF_ERROR(CheckRange("lease_seconds", seconds, 1, 30 * 86'400));
  if (seconds == 0) return std::nullopt;
  return std::chrono::seconds(seconds);
}

void Describe(const world::Summary& summary, v1::Map& message) {
  const world::Version& version = summary.version;
  const grid::Shape& shape = version.map.shape();
  message.set_name(summary.name);
  message.set_width(shape.floor().width);
  message.set_height(shape.floor().height);
  message.set_depth(shape.depth());
  message.set_version(version.number);
  if (const auto& frame = version.map.frame()) ToMessage(*frame, *message.mutable_frame());
  ToMessage(version.map.profile(), *message.mutable_profile());
  for (const auto& [name, profile] : version.map.named_profiles())
    ToMessage(profile, *message.add_profiles());
  message.set_links(static_cast<uint32_t>(version.map.links().size()));
  if (const auto& lease = summary.birth.lease)
    message.set_lease_seconds(static_cast<uint32_t>(*lease / std::chrono::seconds(1)));
  message.set_ephemeral(summary.birth.ephemeral);
  message.set_obstacles(static_cast<uint32_t>(version.map.obstacles().size()));
  message.mutable_indexes()->set_ready(summary.indexes.ready);
  message.mutable_indexes()->set_bytes(summary.indexes.bytes);
  message.mutable_indexes()->set_landmarks(summary.indexes.landmarks);
  message.mutable_indexes()->set_labels(summary.indexes.labels);
}

}  // namespace keiro::rpc

#include "server/rpc/map_messages.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/grid/status_macros.h"
#include "server/rpc/frame_messages.h"
#include "server/rpc/profile_messages.h"

namespace keiro::rpc {
namespace {

absl::StatusOr<grid::Map> MapOfRows(const v1::CreateMapRequest& request,
                                    const grid::Profile& profile,
                                    const std::optional<grid::Frame>& frame) {
  const auto& rows = request.rows();
  const size_t width = request.width() != 0 ? request.width() : rows[0].size();
  for (int y = 0; y < rows.size(); ++y) {
    if (!std::ranges::all_of(rows[y], absl::ascii_isascii)) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "row %d has a character that is not ASCII; send such terrain as `cells`", y));
    }
    if (rows[y].size() != width) {
      return absl::InvalidArgumentError(
          absl::StrFormat("row %d has %d cells, but the map is %d wide", y, rows[y].size(), width));
    }
  }
  const uint32_t depth = std::max(request.depth(), 1U);
  if (rows.size() % depth != 0) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%d rows do not make %d equal floors", rows.size(), depth));
  }
  KEIRO_ASSIGN_OR_RETURN(
      shape,
      grid::ToShape(width, request.height() != 0 ? request.height() : rows.size() / depth, depth));
  return grid::Map::Create(shape.floor(), absl::StrJoin(rows, ""), profile, shape.depth(), frame);
}

}  // namespace

absl::StatusOr<grid::Map> ToMap(const v1::CreateMapRequest& request, const std::string& upload) {
  const bool uploaded = !request.upload_id().empty();
  if (std::ranges::count(std::array{uploaded, !request.cells().empty(), !request.rows().empty()},
                         true) != 1) {
    return absl::InvalidArgumentError(
        "give the terrain as exactly one of `rows`, `cells` and `upload_id`");
  }
  KEIRO_ASSIGN_OR_RETURN(profile, ToDefaultProfile(request.profile()));
  std::optional<grid::Frame> frame;
  if (request.has_frame()) {
    KEIRO_ASSIGN_OR_RETURN(given, FromMessage(request.frame()));
    frame = given;
  }
  if (!request.rows().empty()) return MapOfRows(request, profile, frame);
  KEIRO_ASSIGN_OR_RETURN(
      shape, grid::ToShape(request.width(), request.height(), std::max(request.depth(), 1U)));
  return grid::Map::Create(shape.floor(), uploaded ? upload : request.cells(), profile,
                           shape.depth(), frame);
}

void ToMessage(const world::Summary& summary, v1::Map& message) {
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

void ToMessage(const absl::Status& error, v1::TryOutcome& message) {
  message.clear_answer();
  message.set_error_code(error.raw_code());
  // It may quote bytes of the request that are not UTF-8.
  const std::string quoted = nlohmann::json(std::string{error.message()})
                                 .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  message.set_error_message(nlohmann::json::parse(quoted).get<std::string>());
}

}  // namespace keiro::rpc

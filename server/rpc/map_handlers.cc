#include "server/rpc/map_handlers.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/grid/rows.h"
#include "server/rpc/messages.h"
#include "server/rpc/status_macros.h"

namespace keiro::rpc {
namespace {

// Pages stay well under the 4 MiB that a client accepts by default.
constexpr size_t kMapsPerPage = 256;
constexpr int kCellsPerPage = 2 << 20;
constexpr int kObstaclesPerPage = 8192;

void Describe(const world::LiveMap& map, const world::Version& version, v1::Map& message) {
  message.set_name(map.name());
  message.set_width(version.map.extent().width);
  message.set_height(version.map.extent().height);
  message.set_version(version.number);
  ToMessage(map.profile(), *message.mutable_profile());
  message.set_obstacles(static_cast<uint32_t>(version.map.obstacles().size()));
  const world::IndexReport report = map.ReportIndexes(version);
  message.mutable_indexes()->set_ready(report.ready);
  message.mutable_indexes()->set_bytes(report.bytes);
  message.mutable_indexes()->set_landmarks(report.landmarks);
  message.mutable_indexes()->set_labels(report.labels);
}

absl::StatusOr<grid::Map> MapOfRows(const v1::CreateMapRequest& request,
                                    const grid::Profile& profile) {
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
  KEIRO_ASSIGN_OR_RETURN(
      extent, grid::ToMapExtent(width, request.height() != 0 ? request.height() : rows.size()));
  return grid::Map::Create(extent, absl::StrJoin(rows, ""), profile);
}

}  // namespace

absl::StatusOr<grid::Map> MapHandlers::ToMap(const v1::CreateMapRequest& request) {
  const bool uploaded = !request.upload_id().empty();
  const absl::StatusOr<std::string> upload =
      uploaded ? uploads_.Take(request.upload_id()) : std::string();
  KEIRO_RETURN_IF_ERROR(upload.status());
  if (std::ranges::count(std::array{uploaded, !request.cells().empty(), !request.rows().empty()},
                         true) != 1) {
    return absl::InvalidArgumentError(
        "give the terrain as exactly one of `rows`, `cells` and `upload_id`");
  }
  KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(request.profile(), grid::Profile::Standard()));
  if (!request.rows().empty()) return MapOfRows(request, profile);
  KEIRO_ASSIGN_OR_RETURN(extent, grid::ToMapExtent(request.width(), request.height()));
  return grid::Map::Create(extent, uploaded ? *upload : request.cells(), profile);
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::CreateMapRequest& request,
                                 v1::CreateMapResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, ToMap(request));
  KEIRO_ASSIGN_OR_RETURN(created, world_.Create(request.name(), std::move(map), request.replace()));
  Describe(*created.map, created.map->Latest(), *response.mutable_map());
  response.set_unchanged(created.unchanged);
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::UploadCellsRequest& request,
                                 v1::UploadCellsResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(id,
                         uploads_.Write(request.upload_id(), request.offset(), request.cells()));
  response.set_upload_id(id);
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::ListMapsRequest& request,
                                 v1::ListMapsResponse& response) {
  auto maps = world_.List(request.page_token(), kMapsPerPage + 1);
  if (maps.size() > kMapsPerPage) {
    maps.pop_back();
    response.set_next_page_token(maps.back()->name());
  }
  for (const auto& map : maps) Describe(*map, map->Latest(), *response.add_maps());
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::GetMapRequest& request,
                                 v1::GetMapResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.name()));
  Describe(*map, map->Latest(), *response.mutable_map());
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::ReadCellsRequest& request,
                                 v1::ReadCellsResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.name()));
  KEIRO_ASSIGN_OR_RETURN(version, map->Recall(request.version()));
  const grid::Extent extent = version.map.extent();
  if (std::cmp_greater_equal(request.first_row(), extent.height)) {
    return absl::OutOfRangeError(absl::StrFormat("there is no row %d: map \"%s\" has %d rows",
                                                 request.first_row(), map->name(), extent.height));
  }
  const int first = static_cast<int>(request.first_row());
  const int end = std::min(extent.height, first + kCellsPerPage / extent.width);
  grid::Rows rows = grid::ReadRows(version.map, first, end);
  response.set_cells(std::move(rows.terrain));
  response.set_covered(std::move(rows.covered));
  Describe(*map, version, *response.mutable_map());
  if (end < extent.height) response.set_next_row(end);
  map->Keep(version);
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::ListObstaclesRequest& request,
                                 v1::ListObstaclesResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.name()));
  KEIRO_ASSIGN_OR_RETURN(version, map->Recall(request.version()));
  uint32_t bucket = request.page();
  for (; bucket < grid::Obstacles::kBuckets && response.obstacles_size() < kObstaclesPerPage;
       ++bucket) {
    for (const grid::Obstacle& obstacle : version.map.obstacles().bucket(bucket)) {
      ToMessage(obstacle, *response.add_obstacles());
    }
  }
  response.set_version(version.number);
  if (bucket < grid::Obstacles::kBuckets) response.set_next_page(bucket);
  map->Keep(version);
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::EditMapRequest& request,
                                 v1::EditMapResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.name()));
  if (request.changes().empty()) return absl::InvalidArgumentError("the edit has no changes");
  KEIRO_ASSIGN_OR_RETURN(changes, FromMessage(request.changes()));
  const auto if_version =
      request.has_if_version() ? std::optional(request.if_version()) : std::nullopt;
  KEIRO_ASSIGN_OR_RETURN(version, map->Edit(changes, if_version));
  metrics_.RecordEdit();
  Describe(*map, version, *response.mutable_map());
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::DeleteMapRequest& request,
                                 v1::DeleteMapResponse& /*response*/) {
  return world_.Delete(request.name());
}

absl::Status MapHandlers::Handle(Call call, const v1::WaitForIndexesRequest& request,
                                 v1::WaitForIndexesResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.name()));
  const world::Version version = map->Latest();
  while (!map->AwaitIndexes(version, std::chrono::milliseconds(50))) {
    if (call.abandoned()) return absl::CancelledError();
  }
  if (map->retired()) {
    return absl::AbortedError(
        absl::StrFormat("map \"%s\" was deleted or replaced during the wait", map->name()));
  }
  Describe(*map, map->Latest(), *response.mutable_map());
  return absl::OkStatus();
}

}  // namespace keiro::rpc

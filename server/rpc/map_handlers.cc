#include "server/rpc/map_handlers.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/rows.h"
#include "server/grid/status_macros.h"
#include "server/rpc/apply_once.h"
#include "server/rpc/batch.h"
#include "server/rpc/change_messages.h"
#include "server/rpc/footprint.h"
#include "server/rpc/map_messages.h"
#include "server/rpc/path_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/search/interrupt.h"

namespace keiro::rpc {
namespace {

// Pages stay well under the 4 MiB that a client accepts by default.
constexpr int kMapsPerPage = 256;
constexpr size_t kBytesPerPage = 2 << 20;
constexpr int kCellsPerPage = 2 << 20;

// It uses up the request's upload, whose cells are freed before the map is laid out.
absl::StatusOr<grid::Map> TakeMap(world::Uploads& uploads, const v1::CreateMapRequest& request) {
  if (request.upload_id().empty()) return ToMap(request, "");
  KEIRO_ASSIGN_OR_RETURN(upload, uploads.Take(request.upload_id()));
  return ToMap(request, upload);
}

// Fills one page of a listing of the table that `table_of` gives for a version of a map.
template <typename Request, typename Response, typename Table, typename Message>
absl::Status ListPage(world::World& world, const Request& request,
                      const Table& (grid::Map::*table_of)() const, Repeated<Message>& items,
                      Response& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world.Find(request.name()));
  KEIRO_ASSIGN_OR_RETURN(version, map->Recall(request.version()));
  uint32_t bucket = request.page();
  for (size_t bytes = 0; bucket < Table::kBuckets && bytes < kBytesPerPage; ++bucket) {
    for (const auto& item : (version.map.*table_of)().bucket(bucket)) {
      ToMessage(item, *items.Add());
      bytes += items.rbegin()->ByteSizeLong();
    }
  }
  response.set_version(version.number);
  if (bucket < Table::kBuckets) response.set_next_page(bucket);
  map->Keep(version);
  return absl::OkStatus();
}

}  // namespace

absl::Status MapHandlers::Handle(Call /*call*/, const v1::CreateMapRequest& request,
                                 v1::CreateMapResponse& response) {
  return ApplyOnce(world_, request.name(), request, response, [&](const store::Request& once) {
    KEIRO_ASSIGN_OR_RETURN(map, TakeMap(world_.uploads(), request));
    if (request.keep_obstacles() && !request.replace())
      return absl::InvalidArgumentError("`keep_obstacles` needs `replace`");
    const world::CreateOptions options = {request.replace(), request.keep_obstacles(),
                                          request.ephemeral(), once};
    KEIRO_ASSIGN_OR_RETURN(created, world_.Create(request.name(), map, options));
    ToMessage(*created.map, *response.mutable_map());
    response.set_unchanged(created.unchanged);
    return absl::OkStatus();
  });
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::UploadCellsRequest& request,
                                 v1::UploadCellsResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(
      id, world_.uploads().Write(request.upload_id(), request.offset(), request.cells()));
  response.set_upload_id(id);
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::ListMapsRequest& request,
                                 v1::ListMapsResponse& response) {
  size_t bytes = 0;
  return world_.Browse(request.page_token(), kMapsPerPage + 1, [&](const world::Summary& map) {
    if (response.maps_size() == kMapsPerPage || bytes > kBytesPerPage) {
      response.set_next_page_token(response.maps().rbegin()->name());
      return false;
    }
    ToMessage(map, *response.add_maps());
    bytes += response.maps().rbegin()->ByteSizeLong();
    return true;
  });
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::GetMapRequest& request,
                                 v1::GetMapResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.name()));
  ToMessage(*map, *response.mutable_map());
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::ReadCellsRequest& request,
                                 v1::ReadCellsResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.name()));
  KEIRO_ASSIGN_OR_RETURN(version, map->Recall(request.version()));
  const grid::Extent extent = {map->shape().floor().width,
                               map->shape().floor().height * map->shape().depth()};
  if (std::cmp_greater_equal(request.first_row(), extent.height)) {
    return absl::OutOfRangeError(absl::StrFormat("there is no row %d: map \"%s\" has %d rows",
                                                 request.first_row(), map->name(), extent.height));
  }
  const int first = static_cast<int>(request.first_row());
  const int end = std::min(extent.height, first + kCellsPerPage / extent.width);
  grid::Rows rows = grid::ReadRows(version.map, first, end);
  response.set_cells(std::move(rows.terrain));
  response.set_covered(std::move(rows.covered));
  ToMessage(map->Summarise(version), *response.mutable_map());
  if (end < extent.height) response.set_next_row(end);
  map->Keep(version);
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::ListObstaclesRequest& request,
                                 v1::ListObstaclesResponse& response) {
  return ListPage(world_, request, &grid::Map::obstacles, *response.mutable_obstacles(), response);
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::ListLinksRequest& request,
                                 v1::ListLinksResponse& response) {
  return ListPage(world_, request, &grid::Map::links, *response.mutable_links(), response);
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::EditMapRequest& request,
                                 v1::EditMapResponse& response) {
  return ApplyOnce(world_, request.name(), request, response, [&](const store::Request& once) {
    KEIRO_ASSIGN_OR_RETURN(map, world_.Use(request.name()));
    if (request.changes().empty()) return absl::InvalidArgumentError("the edit has no changes");
    KEIRO_ASSIGN_OR_RETURN(changes, FromMessage(request.changes()));
    const auto if_version =
        request.has_if_version() ? std::optional(request.if_version()) : std::nullopt;
    KEIRO_ASSIGN_OR_RETURN(connections, FromMessage(request.keep_connected()));
    KEIRO_ASSIGN_OR_RETURN(version, map->Edit(changes, {if_version, connections, nullptr, once}));
    metrics_.RecordEdit();
    ToMessage(map->Summarise(version), *response.mutable_map());
    return absl::OkStatus();
  });
}

absl::Status MapHandlers::Try(const v1::TryEditRequest& request, v1::TryEditResponse& response,
                              ReplySize& size) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Use(request.name()));
  if (request.changes().empty()) return absl::InvalidArgumentError("the edit has no changes");
  if (request.connections().empty())
    return absl::InvalidArgumentError("there are no connections to try it against");
  KEIRO_RETURN_IF_ERROR(CheckDetail(request.detail()));
  KEIRO_ASSIGN_OR_RETURN(changes, FromMessage(request.changes()));
  KEIRO_ASSIGN_OR_RETURN(connections, FromMessage(request.connections()));

  response.set_connected(true);
  const auto add = [&](const route::Answer& answer, const grid::Board& board) {
    v1::Path& path = *response.add_paths();
    ToMessage(answer, map->shape(), board.weights(), request.detail(), path);
    if (!answer.has_path()) response.set_connected(false);
    return size.Add(ReplySize::Of(path)) && !search::Interrupt::Poll(1);
  };
  KEIRO_ASSIGN_OR_RETURN(version, map->Try(changes, connections, add));
  KEIRO_RETURN_IF_ERROR(size.Check());
  response.set_version(version);
  return search::Interrupt::Reason();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::TryEditRequest& request,
                                 v1::TryEditResponse& response) {
  KEIRO_RETURN_IF_ERROR(AffordFootprint(request));
  ReplySize size;
  return Try(request, response, size);
}

absl::Status MapHandlers::Handle(Call call, const v1::TryEditsRequest& request,
                                 v1::TryEditsResponse& response) {
  constexpr int kMaxTries = 4096;
  if (request.tries_size() > kMaxTries) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "there are %d tries, and the limit is %d; split them", request.tries_size(), kMaxTries));
  }
  for (int i = 0; i < request.tries_size(); ++i) response.add_outcomes();
  ReplySize size;
  absl::Status status = RunBatch(call, request.tries_size(), [&](Batch& batch) {
    if (!AffordFootprint(request).ok()) return;
    batch.ForEachShare([&](int first, int end) {
      for (int i = first; i < end && !search::Interrupt::Raised(); ++i) {
        v1::TryOutcome& outcome = *response.mutable_outcomes(i);
        const absl::Status tried = Try(request.tries(i), *outcome.mutable_answer(), size);
        if (!tried.ok()) ToMessage(tried, outcome);
        if (absl::IsUnavailable(tried)) return false;
      }
      return size.Check().ok();
    });
  });
  KEIRO_RETURN_IF_ERROR(size.Check());
  // That is no fault of one try, and the caller should send them all again.
  const auto& outcomes = response.outcomes();
  const auto away = std::ranges::find(
      outcomes, static_cast<uint32_t>(absl::StatusCode::kUnavailable), &v1::TryOutcome::error_code);
  if (away != outcomes.end()) status.Update(absl::UnavailableError(away->error_message()));
  return status;
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::ForkMapRequest& request,
                                 v1::ForkMapResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(lease, ToLease(request.lease_seconds()));
  return ApplyOnce(world_, request.new_name(), request, response, [&](const store::Request& once) {
    const world::ForkOptions options = {lease, request.ephemeral(), once};
    KEIRO_ASSIGN_OR_RETURN(fork, world_.Fork(request.name(), request.new_name(), options));
    ToMessage(*fork, *response.mutable_map());
    return absl::OkStatus();
  });
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::RenewLeaseRequest& request,
                                 v1::RenewLeaseResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Renew(request.name()));
  ToMessage(*map, *response.mutable_map());
  return absl::OkStatus();
}

absl::Status MapHandlers::Handle(Call /*call*/, const v1::DeleteMapRequest& request,
                                 v1::DeleteMapResponse& response) {
  return ApplyOnce(world_, request.name(), request, response,
                   [&](const store::Request& once) { return world_.Delete(request.name(), once); });
}

absl::Status MapHandlers::Handle(Call call, const v1::WaitForIndexesRequest& request,
                                 v1::WaitForIndexesResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(request.name()));
  const world::Version version = map->Latest();
  KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(request.profile()));
  while (true) {
    KEIRO_ASSIGN_OR_RETURN(ready,
                           map->AwaitIndexes(version, std::chrono::milliseconds(50), profile));
    if (ready) break;
    if (call.abandoned()) return absl::CancelledError();
  }
  if (map->retired()) {
    return absl::AbortedError(
        absl::StrFormat("map \"%s\" was deleted or replaced during the wait", map->name()));
  }
  ToMessage(*map, *response.mutable_map());
  return absl::OkStatus();
}

}  // namespace keiro::rpc

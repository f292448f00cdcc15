#include "keiro/client.h"

#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "keiro/connection.h"
#include "keiro/path_request.h"

namespace keiro {
namespace {

// Well under the 4 MiB that a gRPC server accepts.
constexpr size_t kPageBytes = 1 << 20;

// Sends `cells` page by page, and returns the upload's id.
absl::StatusOr<std::string> Upload(const Connection& connection, const std::string& name,
                                   const std::string& cells) {
  v1::UploadCellsRequest request;
  for (size_t offset = 0; offset < cells.size(); offset += kPageBytes) {
    request.set_offset(offset);
    request.mutable_cells()->assign(cells, offset, kPageBytes);
    const auto response = connection.Call(&MapStub::UploadCells, name, request);
    if (!response.ok()) return response.status();
    request.set_upload_id(response->upload_id());
  }
  return request.upload_id();
}

template <typename Request>
Request RequestFor(const std::string& name) {
  Request request;
  request.set_name(name);
  return request;
}

template <typename Response>
absl::StatusOr<v1::Map> MapOf(const absl::StatusOr<Response>& response) {
  if (!response.ok()) return response.status();
  return response->map();
}

}  // namespace

Client::Client(std::string address, absl::Duration timeout)
    : connection_(std::make_shared<Connection>(std::move(address), timeout)) {}

const std::string& Client::address() const { return connection_->address(); }

absl::StatusOr<bool> Client::IsServing() const {
  const auto response =
      connection_->Call(&HealthStub::Check, "", grpc::health::v1::HealthCheckRequest());
  if (!response.ok()) return response.status();
  return response->status() == grpc::health::v1::HealthCheckResponse::SERVING;
}

absl::StatusOr<v1::CreateMapResponse> Client::CreateMap(const std::string& name,
                                                        const Terrain& terrain,
                                                        const CreateOptions& options) const {
  auto request = RequestFor<v1::CreateMapRequest>(name);
  request.set_width(terrain.width);
  request.set_height(terrain.height);
  *request.mutable_profile() = options.profile;
  request.set_replace(options.replace);
  if (terrain.cells.size() <= kPageBytes) {
    request.set_cells(terrain.cells);
  } else {
    const absl::StatusOr<std::string> upload_id = Upload(*connection_, name, terrain.cells);
    if (!upload_id.ok()) return upload_id.status();
    request.set_upload_id(*upload_id);
  }
  return connection_->Call(&MapStub::CreateMap, name, request);
}

absl::StatusOr<v1::CreateMapResponse> Client::CreateMap(const std::string& name,
                                                        const std::vector<std::string>& rows,
                                                        const CreateOptions& options) const {
  Terrain terrain;
  if (!rows.empty()) terrain.width = static_cast<uint32_t>(rows.front().size());
  for (const std::string& row : rows) {
    if (row.size() != terrain.width) {
      return absl::InvalidArgumentError(absl::StrFormat("row %d has %d cells, but row 0 has %d",
                                                        terrain.height, row.size(), terrain.width));
    }
    terrain.cells += row;
    ++terrain.height;
  }
  return CreateMap(name, terrain, options);
}

absl::StatusOr<std::vector<v1::Map>> Client::ListMaps() const {
  std::vector<v1::Map> maps;
  v1::ListMapsRequest request;
  do {
    const auto page = connection_->Call(&MapStub::ListMaps, "", request);
    if (!page.ok()) return page.status();
    maps.insert(maps.end(), page->maps().begin(), page->maps().end());
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty());
  return maps;
}

absl::StatusOr<v1::Map> Client::GetMap(const std::string& name) const {
  return MapOf(connection_->Call(&MapStub::GetMap, name, RequestFor<v1::GetMapRequest>(name)));
}

absl::StatusOr<MapCells> Client::ReadCells(const std::string& name, uint64_t version) const {
  MapCells all;
  auto request = RequestFor<v1::ReadCellsRequest>(name);
  request.set_version(version);
  do {
    const auto page = connection_->Call(&MapStub::ReadCells, name, request);
    if (!page.ok()) return page.status();
    all.map = page->map();
    all.cells += page->cells();
    for (size_t i = 0; i < page->cells().size(); ++i) {
      all.covered.push_back((page->covered()[i / 8] >> (i % 8) & 1) != 0);
    }
    request.set_version(page->map().version());
    request.set_first_row(page->next_row());
  } while (request.first_row() != 0);
  return all;
}

absl::StatusOr<v1::ListObstaclesResponse> Client::ListObstacles(const std::string& name,
                                                                uint64_t version) const {
  v1::ListObstaclesResponse all;
  auto request = RequestFor<v1::ListObstaclesRequest>(name);
  request.set_version(version);
  do {
    const auto page = connection_->Call(&MapStub::ListObstacles, name, request);
    if (!page.ok()) return page.status();
    all.set_version(page->version());
    all.mutable_obstacles()->MergeFrom(page->obstacles());
    request.set_version(page->version());
    request.set_page(page->next_page());
  } while (request.page() != 0);
  return all;
}

absl::StatusOr<v1::Map> Client::EditMap(const std::string& name,
                                        absl::Span<const v1::Change> changes,
                                        std::optional<uint64_t> if_version) const {
  auto request = RequestFor<v1::EditMapRequest>(name);
  for (const v1::Change& change : changes) {
    if (absl::Status status = CheckUtf8(change); !status.ok()) return status;
    *request.add_changes() = change;
  }
  if (if_version) request.set_if_version(*if_version);
  return MapOf(connection_->Call(&MapStub::EditMap, name, request));
}

absl::Status Client::DeleteMap(const std::string& name) const {
  const auto request = RequestFor<v1::DeleteMapRequest>(name);
  return connection_->Call(&MapStub::DeleteMap, name, request).status();
}

absl::StatusOr<v1::Map> Client::WaitForIndexes(const std::string& name,
                                               absl::Duration timeout) const {
  const auto request = RequestFor<v1::WaitForIndexesRequest>(name);
  return MapOf(connection_->Call(&MapStub::WaitForIndexes, name, request, timeout));
}

absl::StatusOr<v1::FindPathResponse> Client::FindPath(const std::string& map, Cell start, Cell goal,
                                                      const v1::PathOptions& options) const {
  return connection_->Call(&PathStub::FindPath, map, PathRequest(map, start, goal, options));
}

absl::StatusOr<v1::FindPathsResponse> Client::FindPaths(const std::string& map,
                                                        absl::Span<const Query> queries,
                                                        const v1::PathOptions& options) const {
  v1::FindPathsRequest request;
  request.set_map(map);
  *request.mutable_options() = options;
  for (const auto& [start, goal] : queries) {
    if (absl::Status status = Pack(start, *request.mutable_starts()); !status.ok()) return status;
    if (absl::Status status = Pack(goal, *request.mutable_goals()); !status.ok()) return status;
  }
  return connection_->Call(&PathStub::FindPaths, map, request);
}

PathStream Client::StreamPaths(const std::string& map, absl::Duration lifetime) const {
  return {connection_, map, lifetime};
}

absl::StatusOr<SessionGroup> Client::OpenGroup(const std::string& map,
                                               const GroupOptions& options) const {
  v1::OpenGroupRequest request;
  request.set_map(map);
  *request.mutable_profile() = options.profile;
  request.set_idle_seconds(options.idle_seconds);
  request.set_max_sessions(options.max_sessions);
  request.set_max_bytes(options.max_bytes);
  request.set_max_set_bytes(options.max_set_bytes);
  const auto response = connection_->Call(&SessionStub::OpenGroup, map, request);
  if (!response.ok()) return response.status();
  return SessionGroup(connection_, response->group(), map);
}

absl::StatusOr<SessionGroup> Client::AttachGroup(const std::string& id) const {
  if (absl::Status status = CheckUtf8("group id", id); !status.ok()) return status;
  const std::vector<absl::string_view> parts = absl::StrSplit(id, '.');
  std::string map;
  if (parts.size() != 3 || !absl::WebSafeBase64Unescape(parts[2], &map)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "\"%s\" is not a group's id, which has the form RUN.SECRET.MAP", absl::CHexEscape(id)));
  }
  return SessionGroup(connection_, id, map);
}

std::optional<Cell> ErrorCell(const absl::Status& error) {
  const std::string text = Trailer(error, "keiro-cell");
  const std::pair<absl::string_view, absl::string_view> xy = absl::StrSplit(text, ',');
  Cell cell;
  if (absl::SimpleAtoi(xy.first, &cell.x) && absl::SimpleAtoi(xy.second, &cell.y)) return cell;
  return std::nullopt;
}

}  // namespace keiro

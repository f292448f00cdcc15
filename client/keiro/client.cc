#include "keiro/client.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "keiro/connection.h"
#include "keiro/live_group.h"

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

// A request that changes a map, under `request_id` or else a new one.
template <typename Request>
Request RequestFor(const std::string& name, const std::string& request_id) {
  auto request = RequestFor<Request>(name);
  request.set_request_id(request_id.empty() ? NewRequestId() : request_id);
  return request;
}

template <typename Response>
absl::StatusOr<v1::Map> MapOf(const absl::StatusOr<Response>& response) {
  if (!response.ok()) return response.status();
  return response->map();
}

// Every page of a list of a map's obstacles or links, at one version.
template <typename Request, typename Response>
absl::StatusOr<Response> ListAll(const Connection& connection,
                                 Connection::Method<MapStub, Request, Response> list,
                                 const std::string& name, uint64_t version) {
  Response all;
  auto request = RequestFor<Request>(name);
  request.set_version(version);
  do {
    absl::StatusOr<Response> page = connection.Call(list, name, request);
    if (!page.ok()) return page;
    all.MergeFrom(*page);
    request.set_version(page->version());
    request.set_page(page->next_page());
  } while (request.page() != 0);
  all.clear_next_page();
  return all;
}

absl::StatusOr<Terrain> JoinRows(const std::vector<std::vector<std::string>>& floors) {
  Terrain terrain;
  if (floors.empty() || floors.front().empty()) return terrain;
  terrain.width = static_cast<uint32_t>(floors.front().front().size());
  terrain.height = static_cast<uint32_t>(floors.front().size());
  terrain.depth = static_cast<uint32_t>(floors.size());
  for (size_t z = 0; z < floors.size(); ++z) {
    const std::vector<std::string>& rows = floors[z];
    if (rows.size() != terrain.height) {
      return absl::InvalidArgumentError(absl::StrFormat("floor %d has %d rows, but floor 0 has %d",
                                                        z, rows.size(), terrain.height));
    }
    for (size_t y = 0; y < rows.size(); ++y) {
      if (rows[y].size() != terrain.width) {
        return absl::InvalidArgumentError(absl::StrFormat(
            "row %d%s has %d cells, but the first row has %d", y,
            z == 0 ? "" : absl::StrFormat(" of floor %d", z), rows[y].size(), terrain.width));
      }
      terrain.cells += rows[y];
    }
  }
  return terrain;
}

}  // namespace

Client::Client(std::string address, ClientOptions options)
    : connection_(std::make_shared<Connection>(std::move(address), std::move(options))) {}

Client::Client(std::string address, absl::Duration timeout)
    : Client(std::move(address), ClientOptions{.timeout = timeout}) {}

const std::string& Client::address() const { return connection_->address(); }

const ClientOptions& Client::options() const { return connection_->options(); }

absl::StatusOr<bool> Client::IsServing() const {
  const auto response =
      connection_->CallOnce(&HealthStub::Check, "", grpc::health::v1::HealthCheckRequest(),
                            absl::Now() + options().timeout);
  if (!response.ok()) return response.status();
  return response->status() == grpc::health::v1::HealthCheckResponse::SERVING;
}

absl::StatusOr<v1::CreateMapResponse> Client::CreateMap(const std::string& name,
                                                        const Terrain& terrain,
                                                        const CreateOptions& options) const {
  auto request = RequestFor<v1::CreateMapRequest>(name, options.request_id);
  request.set_width(terrain.width);
  request.set_height(terrain.height);
  request.set_depth(terrain.depth);
  *request.mutable_profile() = options.profile;
  request.set_replace(options.replace);
  request.set_keep_obstacles(options.keep_obstacles);
  request.set_ephemeral(options.ephemeral);
  if (options.frame) *request.mutable_frame() = *options.frame;
  if (terrain.cells.size() <= kPageBytes) {
    request.set_cells(terrain.cells);
    return connection_->Call(&MapStub::CreateMap, name, request);
  }
  const auto upload_and_create = [&]() -> absl::StatusOr<v1::CreateMapResponse> {
    const absl::StatusOr<std::string> upload_id = Upload(*connection_, name, terrain.cells);
    if (!upload_id.ok()) return upload_id.status();
    request.set_upload_id(*upload_id);
    return connection_->Call(&MapStub::CreateMap, name, request);
  };
  // Only the server that began an upload knows it.
  return connection_->Repeat(upload_and_create, absl::IsNotFound);
}

absl::StatusOr<v1::CreateMapResponse> Client::CreateMap(const std::string& name,
                                                        const std::vector<std::string>& rows,
                                                        const CreateOptions& options) const {
  return CreateFloors(name, std::vector(1, rows), options);
}

absl::StatusOr<v1::CreateMapResponse> Client::CreateFloors(
    const std::string& name, const std::vector<std::vector<std::string>>& floors,
    const CreateOptions& options) const {
  const absl::StatusOr<Terrain> terrain = JoinRows(floors);
  if (!terrain.ok()) return terrain.status();
  return CreateMap(name, *terrain, options);
}

absl::StatusOr<v1::ForkMapResponse> Client::ForkMap(const std::string& name,
                                                    const std::string& new_name,
                                                    const ForkOptions& options) const {
  auto request = RequestFor<v1::ForkMapRequest>(name, options.request_id);
  request.set_new_name(new_name);
  request.set_lease_seconds(options.lease_seconds);
  request.set_ephemeral(options.ephemeral);
  return connection_->Call(&MapStub::ForkMap, new_name, request);
}

absl::StatusOr<v1::Map> Client::ForkMap(const std::string& name, const std::string& new_name,
                                        uint32_t lease_seconds) const {
  return MapOf(ForkMap(name, new_name, ForkOptions{.lease_seconds = lease_seconds}));
}

absl::StatusOr<v1::Map> Client::RenewLease(const std::string& name) const {
  const auto request = RequestFor<v1::RenewLeaseRequest>(name);
  return MapOf(connection_->Call(&MapStub::RenewLease, name, request));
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
    const size_t first = all.cells.size();
    all.cells += page->cells();
    all.covered.resize(all.cells.size());
    for (size_t i = 0; (i = page->covered().find_first_not_of('\0', i)) != std::string::npos; ++i) {
      for (size_t bit = 0; bit < 8; ++bit) {
        if ((page->covered()[i] >> bit & 1) != 0) all.covered.at(first + 8 * i + bit) = true;
      }
    }
    request.set_version(page->map().version());
    request.set_first_row(page->next_row());
  } while (request.first_row() != 0);
  return all;
}

absl::StatusOr<v1::ListObstaclesResponse> Client::ListObstacles(const std::string& name,
                                                                uint64_t version) const {
  return ListAll(*connection_, &MapStub::ListObstacles, name, version);
}

absl::StatusOr<v1::ListLinksResponse> Client::ListLinks(const std::string& name,
                                                        uint64_t version) const {
  return ListAll(*connection_, &MapStub::ListLinks, name, version);
}

absl::StatusOr<v1::EditMapResponse> Client::ApplyEdit(const std::string& name,
                                                      absl::Span<const v1::Change> changes,
                                                      const EditOptions& options) const {
  auto request = RequestFor<v1::EditMapRequest>(name, options.request_id);
  request.mutable_changes()->Add(changes.begin(), changes.end());
  if (options.if_version) request.set_if_version(*options.if_version);
  request.mutable_keep_connected()->Add(options.keep_connected.begin(),
                                        options.keep_connected.end());
  return connection_->Call(&MapStub::EditMap, name, request);
}

absl::StatusOr<v1::Map> Client::EditMap(const std::string& name,
                                        absl::Span<const v1::Change> changes,
                                        const EditOptions& options) const {
  return MapOf(ApplyEdit(name, changes, options));
}

absl::StatusOr<v1::Map> Client::EditMap(const std::string& name,
                                        absl::Span<const v1::Change> changes,
                                        std::optional<uint64_t> if_version) const {
  return EditMap(name, changes, EditOptions{.if_version = if_version});
}

absl::StatusOr<v1::TryEditResponse> Client::TryEdit(const std::string& name,
                                                    absl::Span<const v1::Change> changes,
                                                    absl::Span<const v1::Connection> connections,
                                                    v1::Detail detail) const {
  return connection_->Call(&MapStub::TryEdit, name, Try(name, changes, connections, detail));
}

absl::StatusOr<std::vector<absl::StatusOr<v1::TryEditResponse>>> Client::TryEdits(
    std::vector<v1::TryEditRequest> tries) const {
  const std::string route = tries.empty() ? "" : tries.front().name();
  v1::TryEditsRequest request;
  for (v1::TryEditRequest& each : tries) *request.add_tries() = std::move(each);
  auto response = connection_->Call(&MapStub::TryEdits, route, request);
  if (!response.ok()) return response.status();
  std::vector<absl::StatusOr<v1::TryEditResponse>> answers;
  for (v1::TryOutcome& outcome : *response->mutable_outcomes()) {
    if (outcome.error_code() == 0) {
      answers.emplace_back(std::move(*outcome.mutable_answer()));
    } else {
      answers.emplace_back(absl::Status(static_cast<absl::StatusCode>(outcome.error_code()),
                                        outcome.error_message()));
    }
  }
  return answers;
}

absl::StatusOr<v1::DeleteMapResponse> Client::DeleteMap(const std::string& name,
                                                        const DeleteOptions& options) const {
  const auto request = RequestFor<v1::DeleteMapRequest>(name, options.request_id);
  return connection_->Call(&MapStub::DeleteMap, name, request);
}

absl::Status Client::DeleteMap(const std::string& name) const {
  return DeleteMap(name, {}).status();
}

absl::StatusOr<v1::Map> Client::WaitForIndexes(const std::string& name, absl::Duration timeout,
                                               const v1::Profile& profile) const {
  auto request = RequestFor<v1::WaitForIndexesRequest>(name);
  *request.mutable_profile() = profile;
  return MapOf(connection_->Call(&MapStub::WaitForIndexes, name, request, timeout));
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
  return SessionGroup(std::make_shared<LiveGroup>(connection_, response->group(), map, request));
}

absl::StatusOr<SessionGroup> Client::AttachGroup(const std::string& id) const {
  const absl::StatusOr<std::string> map = MapOfId("group", id);
  if (!map.ok()) return map.status();
  return SessionGroup(std::make_shared<LiveGroup>(connection_, id, *map, std::nullopt));
}

std::optional<Cell> ErrorCell(const absl::Status& error) {
  std::vector<std::string> parts = absl::StrSplit(Trailer(error, "keiro-cell"), ',');
  parts.resize(3, "0");
  Cell cell;
  if (absl::SimpleAtoi(parts[0], &cell.x) && absl::SimpleAtoi(parts[1], &cell.y) &&
      absl::SimpleAtoi(parts[2], &cell.z)) {
    return cell;
  }
  return std::nullopt;
}

std::optional<size_t> ErrorCutOff(const absl::Status& error) {
  size_t index = 0;
  if (!absl::SimpleAtoi(Trailer(error, "keiro-cut-off"), &index)) return std::nullopt;
  return index;
}

}  // namespace keiro

#include "keiro/maze_client.h"

#include <utility>

#include "keiro/connection.h"

namespace keiro {

MazeExplorer::MazeExplorer(std::shared_ptr<const Connection> connection, std::string route,
                           std::string id)
    : connection_(std::move(connection)), route_(std::move(route)), id_(std::move(id)) {}

absl::StatusOr<v1::StepExplorerResponse> MazeExplorer::Step(Cell room,
                                                            absl::Span<const v1::Direction> ways,
                                                            bool is_exit) const {
  v1::StepExplorerRequest request;
  request.set_explorer(id_);
  *request.mutable_room() = ToProto(room);
  request.mutable_ways()->Assign(ways.begin(), ways.end());
  request.set_exit(is_exit);
  return connection_->Call(&MazeStub::StepExplorer, route_, request);
}

absl::Status MazeExplorer::Close() const {
  v1::CloseExplorerRequest request;
  request.set_explorer(id_);
  return connection_->Call(&MazeStub::CloseExplorer, route_, request).status();
}

absl::StatusOr<v1::GenerateMazeResponse> MazeClient::Generate(
    v1::GenerateMazeRequest request) const {
  if (request.request_id().empty()) request.set_request_id(NewRequestId());
  return connection_->Call(&MazeStub::GenerateMaze, request.name(), request);
}

absl::StatusOr<v1::OrderMazeResponse> MazeClient::Order(v1::OrderMazeRequest request) const {
  if (request.request_id().empty()) request.set_request_id(NewRequestId());
  // It is sent, so that the deadline holds whatever a server's own default is.
  if (request.max_millis() == 0) request.set_max_millis(5000);
  const absl::Duration search = absl::Milliseconds(request.max_millis());
  return connection_->Call(&MazeStub::OrderMaze, request.name(), request,
                           connection_->options().timeout + search);
}

absl::StatusOr<v1::MeasureMazeResponse> MazeClient::Measure(
    const v1::MeasureMazeRequest& request) const {
  return connection_->Call(&MazeStub::MeasureMaze, request.map(), request);
}

absl::StatusOr<v1::SampleMazesResponse> MazeClient::Sample(
    const v1::SampleMazesRequest& request) const {
  return connection_->Call(&MazeStub::SampleMazes, "", request);
}

absl::StatusOr<v1::ExploreMazeResponse> MazeClient::Explore(
    const v1::ExploreMazeRequest& request,
    absl::FunctionRef<bool(const v1::ExploreMazeResponse&)> watch) const {
  v1::ExploreMazeResponse last;
  const auto read = [&](const v1::ExploreMazeResponse& part) { return watch(last = part); };
  const absl::Status status =
      connection_->ReadStream(&MazeStub::ExploreMaze, request.map(), request, read);
  if (!status.ok()) return status;
  return last;
}

absl::StatusOr<v1::ExploreMazeResponse> MazeClient::Explore(
    const v1::ExploreMazeRequest& request) const {
  return Explore(request, [](const v1::ExploreMazeResponse& /*part*/) { return true; });
}

absl::StatusOr<MazeExplorer> MazeClient::OpenExplorer(
    const v1::OpenExplorerRequest& request) const {
  std::string route = NewRequestId();
  const auto opened = connection_->Call(&MazeStub::OpenExplorer, route, request);
  if (!opened.ok()) return opened.status();
  return MazeExplorer(connection_, std::move(route), opened->explorer());
}

Cell Stepped(Cell from, v1::Direction direction, int stride) {
  const auto along = [&](v1::Direction grows, v1::Direction shrinks) {
    return stride * (static_cast<int>(direction == grows) - static_cast<int>(direction == shrinks));
  };
  return {from.x + along(v1::DIRECTION_EAST, v1::DIRECTION_WEST),
          from.y + along(v1::DIRECTION_SOUTH, v1::DIRECTION_NORTH),
          from.z + along(v1::DIRECTION_UP, v1::DIRECTION_DOWN)};
}

}  // namespace keiro

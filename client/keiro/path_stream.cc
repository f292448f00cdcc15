#include "keiro/path_stream.h"

#include <utility>

#include "keiro/connection.h"
#include "keiro/path_request.h"

namespace keiro {

struct PathStream::Call {
  std::shared_ptr<const Connection> connection;
  std::string map;
  grpc::ClientContext context;
  // Null if the call could not begin.
  std::unique_ptr<grpc::ClientReaderWriter<v1::StreamPathsRequest, v1::StreamPathsResponse>> stream;
  // Why the stream ended. Only the receiving thread touches it.
  absl::Status error;
};

PathStream::PathStream(std::shared_ptr<const Connection> connection, std::string map,
                       absl::Duration lifetime)
    : call_(std::make_unique<Call>()) {
  call_->connection = std::move(connection);
  call_->map = std::move(map);
  call_->error = call_->connection->AddMetadata(call_->map, call_->context);
  if (!call_->error.ok()) return;
  call_->context.set_deadline(absl::ToChronoTime(absl::Now() + lifetime));
  call_->stream = call_->connection->stub<PathStub>().StreamPaths(&call_->context);
}

PathStream::PathStream(PathStream&& other) noexcept = default;
PathStream& PathStream::operator=(PathStream&& other) noexcept = default;
PathStream::~PathStream() = default;

bool PathStream::Send(uint64_t id, Cell start, Cell goal, const v1::PathOptions& options) {
  return SendToAny(id, start, {.cells = {goal}}, options);
}

bool PathStream::SendToAny(uint64_t id, Cell start, const Goals& goals,
                           const v1::PathOptions& options) {
  v1::StreamPathsRequest request;
  request.set_id(id);
  *request.mutable_query() = PathRequest(call_->map, start, goals, options);
  return call_->stream != nullptr && call_->stream->Write(request);
}

absl::StatusOr<v1::StreamPathsResponse> PathStream::Receive() {
  if (!call_->error.ok()) return call_->error;
  v1::StreamPathsResponse response;
  if (call_->stream->Read(&response)) {
    call_->connection->NoteAnswer();
    return response;
  }
  call_->error = call_->connection->Explain(call_->stream->Finish(), call_->context);
  return call_->error;
}

}  // namespace keiro

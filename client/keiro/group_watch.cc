#include "keiro/group_watch.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "keiro/connection.h"

namespace keiro {

// On a completion queue, because a synchronous read cannot have a deadline of its own.
struct GroupWatch::Call {
  // Waits for the one operation in flight, and returns whether it succeeded.
  bool Await() {
    void* tag = nullptr;
    bool ok = false;
    if (queue.AsyncNext(&tag, &ok, absl::ToChronoTime(absl::Now() + patience)) ==
        grpc::CompletionQueue::TIMEOUT) {
      timed_out = true;
      context.TryCancel();
      queue.Next(&tag, &ok);
    }
    return ok;
  }

  std::shared_ptr<const Connection> connection;
  absl::Duration patience;
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  std::unique_ptr<grpc::ClientAsyncReader<v1::WatchGroupResponse>> stream;
  bool timed_out = false;
  absl::Status error;  // Why the stream ended.
};

GroupWatch::GroupWatch(std::shared_ptr<const Connection> connection, const std::string& group,
                       const std::string& map, const WatchOptions& options)
    : call_(std::make_unique<Call>()) {
  call_->connection = std::move(connection);
  call_->patience = options.heartbeat + call_->connection->timeout();
  call_->error = Connection::RouteByMap(map, call_->context);
  if (!call_->error.ok()) return;

  v1::WatchGroupRequest request;
  request.set_group(group);
  // A heartbeat out of range must stay so, for the server to refuse it.
  request.set_heartbeat_millis(static_cast<uint32_t>(
      std::clamp<int64_t>(absl::ToInt64Milliseconds(options.heartbeat), 1, UINT32_MAX)));
  request.set_omit_advances(options.omit_advances);
  call_->stream = call_->connection->stub<SessionStub>().AsyncWatchGroup(
      &call_->context, request, &call_->queue, call_.get());
  call_->Await();  // If it failed, so will the first read.
}

GroupWatch::GroupWatch(GroupWatch&& other) noexcept = default;
GroupWatch& GroupWatch::operator=(GroupWatch&& other) noexcept = default;
GroupWatch::~GroupWatch() = default;

absl::StatusOr<v1::WatchGroupResponse> GroupWatch::Next() {
  if (!call_->error.ok()) return call_->error;
  v1::WatchGroupResponse response;
  call_->stream->Read(&response, call_.get());
  if (call_->Await()) return response;
  grpc::Status status;
  call_->stream->Finish(&status, call_.get());
  call_->Await();
  if (call_->timed_out) status = {grpc::StatusCode::DEADLINE_EXCEEDED, ""};
  call_->error = call_->connection->Explain(status, call_->context);
  return call_->error;
}

void GroupWatch::Cancel() { call_->context.TryCancel(); }

}  // namespace keiro

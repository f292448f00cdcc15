#include "keiro/group_watch.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "keiro/live_group.h"

namespace keiro {
namespace {

// One call of WatchGroup, which is cancelled on request or when its incarnation is replaced. On a
// completion queue, because a synchronous read cannot have a deadline of its own.
class WatchCall {
 public:
  WatchCall(const LiveGroup& group, const Incarnation& incarnation, const WatchOptions& options,
            const std::stop_token& cancelled)
      : connection_(group.connection()),
        patience_(options.heartbeat + connection_.options().timeout),
        incarnation_(incarnation.number),
        refusal_(connection_.AddMetadata(group.map(), context_)),
        on_cancelled_(cancelled, [this] { context_.TryCancel(); }),
        on_replaced_(incarnation.replaced.get_token(), [this] { context_.TryCancel(); }) {
    if (!refusal_.ok()) return;
    v1::WatchGroupRequest request;
    request.set_group(incarnation.id);
    // A heartbeat out of range must stay so, for the server to refuse it.
    request.set_heartbeat_millis(static_cast<uint32_t>(
        std::clamp<int64_t>(absl::ToInt64Milliseconds(options.heartbeat), 1, UINT32_MAX)));
    request.set_omit_advances(options.omit_advances);
    stream_ = connection_.stub<SessionStub>().AsyncWatchGroup(&context_, request, &queue_, this);
    Await();  // If it failed, so will the first read.
  }

  uint64_t incarnation() const { return incarnation_; }

  // Must not be called after it has failed.
  absl::Status Read(v1::WatchGroupResponse& news) {
    if (!refusal_.ok()) return refusal_;
    stream_->Read(&news, this);
    if (Await()) {
      connection_.NoteAnswer();
      return absl::OkStatus();
    }
    grpc::Status status;
    stream_->Finish(&status, this);
    Await();
    if (timed_out_) status = {grpc::StatusCode::DEADLINE_EXCEEDED, ""};
    return connection_.Explain(status, context_);
  }

 private:
  // Waits for the one operation in flight, and returns whether it succeeded.
  bool Await() {
    void* tag = nullptr;
    bool ok = false;
    if (queue_.AsyncNext(&tag, &ok, absl::ToChronoTime(absl::Now() + patience_)) ==
        grpc::CompletionQueue::TIMEOUT) {
      timed_out_ = true;
      context_.TryCancel();
      queue_.Next(&tag, &ok);
    }
    return ok;
  }

  const Connection& connection_;
  const absl::Duration patience_;
  const uint64_t incarnation_;
  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  const absl::Status refusal_;  // Why the call could not begin.
  std::unique_ptr<grpc::ClientAsyncReader<v1::WatchGroupResponse>> stream_;
  bool timed_out_ = false;
  std::stop_callback<std::function<void()>> on_cancelled_;
  std::stop_callback<std::function<void()>> on_replaced_;
};

}  // namespace

struct GroupWatch::State {
  // Reads from the call on `incarnation`, which it begins if there is none.
  absl::Status Read(const Incarnation& incarnation, v1::WatchGroupResponse& news) {
    if (!call || call->incarnation() != incarnation.number) {
      call.emplace(*group, incarnation, options, cancelled.get_token());
      unconfirmed.merge(open);
    }
    absl::Status status = call->Read(news);
    if (!status.ok()) call.reset();
    if (cancelled.stop_requested()) return absl::CancelledError("the watch was cancelled");
    return status.ok() ? group->Accept(incarnation, news) : status;
  }

  // A new call lists what is open, but not what was closed since the last one. This adds that.
  void AddMissedCloses(v1::WatchGroupResponse& news) {
    for (const uint64_t id : news.closed()) open.erase(id);
    for (const v1::Session& session : news.sessions()) {
      open.insert(session.id());
      unconfirmed.erase(session.id());
    }
    if (news.more()) return;
    for (const uint64_t id : std::exchange(unconfirmed, {})) news.add_closed(id);
  }

  const std::shared_ptr<LiveGroup> group;
  const WatchOptions options;
  std::stop_source cancelled = {};
  std::optional<WatchCall> call = std::nullopt;
  // The sessions that the reader takes to be open, by this call's word or only by an earlier one's.
  absl::flat_hash_set<uint64_t> open = {};
  absl::flat_hash_set<uint64_t> unconfirmed = {};
  absl::Status error = {};  // Why the watch ended.
};

GroupWatch::GroupWatch(std::shared_ptr<LiveGroup> group, const WatchOptions& options)
    : state_(new State{std::move(group), options}) {
  state_->call.emplace(*state_->group, *state_->group->Latest(), options,
                       state_->cancelled.get_token());
}

GroupWatch::GroupWatch(GroupWatch&& other) noexcept = default;
GroupWatch& GroupWatch::operator=(GroupWatch&& other) noexcept = default;
GroupWatch::~GroupWatch() = default;

absl::StatusOr<v1::WatchGroupResponse> GroupWatch::Next() {
  if (!state_->error.ok()) return state_->error;
  const Connection& connection = state_->group->connection();
  v1::WatchGroupResponse news;
  state_->error = state_->group->Use([&](const Incarnation& incarnation) {
    return connection.Repeat([&] { return state_->Read(incarnation, news); },
                             [&](const absl::Status& error) {
                               return connection.IsPassing(error) &&
                                      !incarnation.replaced.stop_requested();
                             });
  });
  if (!state_->error.ok()) return state_->error;
  state_->AddMissedCloses(news);
  return news;
}

void GroupWatch::Cancel() { state_->cancelled.request_stop(); }

}  // namespace keiro

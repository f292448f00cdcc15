#include "keiro/live_group.h"

#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "keiro/session_group.h"

namespace keiro {
namespace {

// For closing a group that could not be filled. If that fails too, it expires.
constexpr absl::Duration kTidyTimeout = absl::Seconds(1);

absl::Status GroupGone(const char* reason, absl::string_view message) {
  absl::Status status = absl::NotFoundError(message);
  status.SetPayload(kGroupTrailer, absl::Cord(reason));
  return status;
}

}  // namespace

LiveGroup::LiveGroup(std::shared_ptr<const Connection> connection, std::string id, std::string map,
                     std::optional<v1::OpenGroupRequest> opening)
    : connection_(std::move(connection)),
      map_(std::move(map)),
      opening_(std::move(opening)),
      latest_(std::make_shared<Incarnation>(Incarnation{std::move(id)})) {}

std::shared_ptr<const Incarnation> LiveGroup::Latest() const {
  const std::lock_guard lock(latest_mutex_);
  return latest_;
}

absl::Status LiveGroup::Use(absl::FunctionRef<absl::Status(const Incarnation&)> attempt) {
  Backoff backoff(*connection_);
  while (true) {
    const std::shared_ptr<const Incarnation> incarnation = Latest();
    absl::Status status = attempt(*incarnation);
    if (status.ok()) return status;
    if (incarnation->replaced.stop_requested()) continue;
    const std::optional<GroupEnd> end = ErrorGroupEnd(status);
    if (end && end != GroupEnd::kLost) NoteEnding(status);
    if (end != GroupEnd::kLost || !opening_ || !backoff.Pause()) return status;
    if (status = Reopen(*incarnation); !status.ok()) return status;
  }
}

absl::Status LiveGroup::Accept(const Incarnation& source, const v1::TickRequest& tick,
                               v1::TickResponse& reply) {
  return Accept(source, [&] {
    if (opening_) ledger_.Record(tick);
    reply.set_revision(Renumber(source, reply.revision()));
    for (v1::Session& session : *reply.mutable_sessions())
      session.set_revision(Renumber(source, session.revision()));
  });
}

absl::Status LiveGroup::Accept(const Incarnation& source, v1::ReadSessionResponse& reply) {
  return Accept(source, [&] {
    reply.mutable_session()->set_revision(Renumber(source, reply.session().revision()));
  });
}

absl::Status LiveGroup::Accept(const Incarnation& source, v1::WatchGroupResponse& reply) {
  return Accept(source, [&] {
    for (v1::Session& session : *reply.mutable_sessions())
      session.set_revision(Renumber(source, session.revision()));
  });
}

absl::Status LiveGroup::Close() {
  NoteEnding(GroupGone("closed", "the group has been closed"));
  return CloseOnServer(Latest()->id, std::nullopt);
}

absl::Status LiveGroup::Accept(const Incarnation& source, absl::FunctionRef<void()> take) {
  const std::lock_guard lock(mutex_);
  if (source.replaced.stop_requested()) return absl::AbortedError("the group has been reopened");
  take();
  return absl::OkStatus();
}

uint64_t LiveGroup::Renumber(const Incarnation& source, uint64_t revision) {
  revision += source.base_revision;
  if (revision > highest_revision_) highest_revision_ = revision;
  return revision;
}

void LiveGroup::NoteEnding(const absl::Status& ending) {
  const std::lock_guard lock(mutex_);
  ending_.Update(ending);
}

absl::Status LiveGroup::Reopen(const Incarnation& lost) {
  const std::lock_guard lock(mutex_);
  if (!ending_.ok() || lost.replaced.stop_requested()) return ending_;
  absl::StatusOr<std::string> id = connection_->Repeat(
      [&] { return OpenAndRestore(); },
      [](const absl::Status& error) { return ErrorGroupEnd(error) == GroupEnd::kLost; });
  if (!id.ok()) {
    const std::string message =
        absl::StrCat("the group was lost, and cannot be reopened: ", id.status().message());
    return absl::IsNotFound(id.status()) ? GroupGone("lost", message)
                                         : absl::Status(id.status().code(), message);
  }
  auto next = std::make_shared<Incarnation>(
      Incarnation{*std::move(id), lost.number + 1, highest_revision_});
  const std::lock_guard latest_lock(latest_mutex_);
  std::exchange(latest_, std::move(next))->replaced.request_stop();
  return absl::OkStatus();
}

absl::StatusOr<std::string> LiveGroup::OpenAndRestore() const {
  const auto opened = connection_->Call(&SessionStub::OpenGroup, map_, *opening_);
  if (!opened.ok()) return opened.status();
  const absl::Status restored = ledger_.Replay([&](v1::TickRequest& page) {
    page.set_group(opened->group());
    page.set_since_revision(UINT64_MAX);  // The next tick reports every session.
    return connection_->Call(&SessionStub::Tick, map_, page).status();
  });
  if (restored.ok()) return opened->group();
  CloseOnServer(opened->group(), kTidyTimeout).IgnoreError();
  return restored;
}

absl::Status LiveGroup::CloseOnServer(const std::string& id,
                                      std::optional<absl::Duration> timeout) const {
  v1::CloseGroupRequest request;
  request.set_group(id);
  return connection_->Call(&SessionStub::CloseGroup, map_, request, timeout).status();
}

}  // namespace keiro

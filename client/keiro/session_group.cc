#include "keiro/session_group.h"

#include <algorithm>
#include <utility>

#include "keiro/live_group.h"
#include "keiro/request_id.h"

namespace keiro {

SessionGroup::SessionGroup(std::shared_ptr<LiveGroup> group) : group_(std::move(group)) {}

std::string SessionGroup::id() const { return group_->Latest()->id; }

const std::string& SessionGroup::map() const { return group_->map(); }

uint64_t SessionGroup::reopenings() const { return group_->Latest()->number; }

absl::StatusOr<v1::TickResponse> SessionGroup::Tick(const TickBuilder& tick) {
  v1::TickRequest request = tick.request();
  if (!request.changes().empty() && request.request_id().empty())
    request.set_request_id(NewRequestId());
  v1::TickResponse all;
  all.set_revision(revision_);
  const auto fetch_page = [&](const Incarnation& incarnation) {
    const uint64_t base = incarnation.base_revision;
    request.set_group(incarnation.id);
    request.set_since_revision(std::max(all.revision(), base) - base);
    auto page = group_->connection().Call(&SessionStub::Tick, map(), request);
    absl::Status status = page.ok() ? group_->Accept(incarnation, request, *page) : page.status();
    if (!status.ok()) return status;
    for (v1::Session& session : *page->mutable_sessions()) *all.add_sessions() = std::move(session);
    all.set_version(page->version());
    all.set_revision(page->revision());
    all.set_more(page->more());
    return status;
  };
  do {
    if (absl::Status status = group_->Use(fetch_page); !status.ok()) return status;
    request.Clear();  // An empty tick fetches the next page.
    request.set_omit_advances(tick.request().omit_advances());
  } while (all.more());
  revision_ = all.revision();
  return all;
}

absl::StatusOr<v1::ReadSessionResponse> SessionGroup::Read(uint64_t session,
                                                           const ReadOptions& options) const {
  v1::ReadSessionRequest request;
  request.set_id(session);
  request.set_count(options.count);
  request.set_cells(options.cells);
  request.set_choke_points(options.choke_points);
  request.set_alternatives(options.alternatives);
  absl::StatusOr<v1::ReadSessionResponse> reply;
  const absl::Status status = group_->Use([&](const Incarnation& incarnation) {
    request.set_group(incarnation.id);
    reply = group_->connection().Call(&SessionStub::ReadSession, map(), request);
    return reply.ok() ? group_->Accept(incarnation, *reply) : reply.status();
  });
  if (!status.ok()) return status;
  return reply;
}

GroupWatch SessionGroup::Watch(const WatchOptions& options) const { return {group_, options}; }

absl::Status SessionGroup::Close() const { return group_->Close(); }

std::optional<GroupEnd> ErrorGroupEnd(const absl::Status& error) {
  const std::string reason = Trailer(error, kGroupTrailer);
  if (reason.empty()) return std::nullopt;
  if (reason == "closed") return GroupEnd::kClosed;
  if (reason == "expired") return GroupEnd::kExpired;
  if (reason == "map-deleted") return GroupEnd::kMapDeleted;
  if (reason == "profile-gone") return GroupEnd::kProfileGone;
  return GroupEnd::kLost;
}

}  // namespace keiro

#include "keiro/session_group.h"

#include <utility>

#include "keiro/connection.h"

namespace keiro {

SessionGroup::SessionGroup(std::shared_ptr<const Connection> connection, std::string id,
                           std::string map)
    : connection_(std::move(connection)), id_(std::move(id)), map_(std::move(map)) {}

absl::StatusOr<v1::TickResponse> SessionGroup::Tick(const TickBuilder& tick) {
  v1::TickRequest request = tick.request();
  v1::TickResponse all;
  all.set_revision(revision_);
  do {
    request.set_group(id_);
    request.set_since_revision(all.revision());
    request.set_omit_advances(tick.request().omit_advances());
    auto page = connection_->Call(&SessionStub::Tick, map_, request);
    if (!page.ok()) return page.status();
    for (v1::Session& session : *page->mutable_sessions()) *all.add_sessions() = std::move(session);
    all.set_version(page->version());
    all.set_revision(page->revision());
    all.set_more(page->more());
    request.Clear();  // An empty tick fetches the next page.
  } while (all.more());
  revision_ = all.revision();
  return all;
}

absl::StatusOr<v1::ReadSessionResponse> SessionGroup::Read(uint64_t session,
                                                           const ReadOptions& options) const {
  v1::ReadSessionRequest request;
  request.set_group(id_);
  request.set_id(session);
  request.set_count(options.count);
  request.set_cells(options.cells);
  request.set_choke_points(options.choke_points);
  request.set_alternatives(options.alternatives);
  return connection_->Call(&SessionStub::ReadSession, map_, request);
}

GroupWatch SessionGroup::Watch(const WatchOptions& options) const {
  return {connection_, id_, map_, options};
}

absl::Status SessionGroup::Close() const {
  v1::CloseGroupRequest request;
  request.set_group(id_);
  return connection_->Call(&SessionStub::CloseGroup, map_, request).status();
}

std::optional<GroupEnd> ErrorGroupEnd(const absl::Status& error) {
  const std::string reason = Trailer(error, "keiro-group");
  if (reason.empty()) return std::nullopt;
  if (reason == "closed") return GroupEnd::kClosed;
  if (reason == "expired") return GroupEnd::kExpired;
  if (reason == "map-deleted") return GroupEnd::kMapDeleted;
  if (reason == "profile-gone") return GroupEnd::kProfileGone;
  return GroupEnd::kLost;
}

}  // namespace keiro

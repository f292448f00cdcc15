#include "server/rpc/session_handlers.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "server/grid/status_macros.h"
#include "server/rpc/footprint.h"
#include "server/rpc/path_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/rpc/session_messages.h"

namespace keiro::rpc {
namespace {

using world::Clock;

constexpr uint32_t kMaxAlternatives = 64;

// How long a quiet watch sleeps before it looks whether its reader is still there, and
// whether another replica has edited its map.
constexpr auto kLongestSleep = std::chrono::milliseconds(250);

}  // namespace

absl::Status SessionHandlers::Handle(Call /*call*/, const v1::OpenGroupRequest& request,
                                     v1::OpenGroupResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Use(request.map()));
  KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(request.profile()));
  world::GroupOptions options;
  KEIRO_ASSIGN_OR_RETURN(idle, ToIdleTime(request.idle_seconds()));
  KEIRO_RETURN_IF_ERROR(
      CheckRange("max_sessions", request.max_sessions(), 1, options.most_sessions));
  options.idle = idle;
  if (request.max_sessions() != 0) options.most_sessions = request.max_sessions();
  if (request.max_bytes() != 0) options.most_bytes = request.max_bytes();
  if (request.max_set_bytes() != 0) options.most_set_bytes = request.max_set_bytes();
  KEIRO_RETURN_IF_ERROR(AffordFootprint(request));
  KEIRO_ASSIGN_OR_RETURN(id, world_.groups().Open(map, profile, options));
  response.set_group(id);
  return absl::OkStatus();
}

absl::Status SessionHandlers::Handle(Call /*call*/, const v1::TickRequest& request,
                                     v1::TickResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(group, world_.groups().Find(request.group()));
  KEIRO_ASSIGN_OR_RETURN(map, group->Refresh());
  KEIRO_ASSIGN_OR_RETURN(tick, FromMessage(request, map->Latest().map));
  const auto since =
      request.has_since_revision() ? std::optional(request.since_revision()) : std::nullopt;
  const auto add = [&](const world::SessionState& state) {
    ToMessage(state, *response.add_sessions());
  };
  const auto apply = [&] {
    if (!tick.changes.empty()) KEIRO_RETURN_IF_ERROR(AffordFootprint(request));
    KEIRO_ASSIGN_OR_RETURN(progress, group->Apply(tick, since, request.omit_advances(), add));
    if (!tick.changes.empty()) metrics_.RecordEdit();
    response.set_version(progress.version);
    response.set_revision(progress.revision);
    response.set_more(progress.more);
    return absl::OkStatus();
  };
  KEIRO_ASSIGN_OR_RETURN(repeated, world_.Once(map->name(), tick.request, apply));
  if (!repeated.has_value()) return absl::OkStatus();
  tick.changes.clear();
  search::Interrupt::ForgiveShortage();
  KEIRO_RETURN_IF_ERROR(map->Refresh());
  return apply();
}

absl::Status SessionHandlers::Handle(Call /*call*/, const v1::ReadSessionRequest& request,
                                     v1::ReadSessionResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(group, world_.groups().Find(request.group()));
  KEIRO_RETURN_IF_ERROR(CheckRange("alternatives", request.alternatives(), 1, kMaxAlternatives));
  KEIRO_RETURN_IF_ERROR(group->Refresh().status());
  const bool with_paths =
      request.count() || request.cells() || request.choke_points() || request.alternatives() > 0;
  const auto set = [&](const world::SessionState& state) {
    ToMessage(state, *response.mutable_session());
  };
  KEIRO_ASSIGN_OR_RETURN(reading, group->Read(request.id(), with_paths, set));
  response.set_version(reading.version);
  if (with_paths) response.mutable_set()->set_complete(reading.complete);
  return reading.paths.has_value() ? ToMessage(*reading.paths, request, *response.mutable_set())
                                   : absl::OkStatus();
}

absl::Status SessionHandlers::Handle(Call /*call*/, const v1::CloseGroupRequest& request,
                                     v1::CloseGroupResponse& /*response*/) {
  world_.groups().Close(request.group());
  return absl::OkStatus();
}

absl::Status SessionHandlers::Handle(Call call, const v1::WatchGroupRequest& request,
                                     Sender<v1::WatchGroupResponse> send) {
  KEIRO_ASSIGN_OR_RETURN(group, world_.groups().Find(request.group()));
  KEIRO_ASSIGN_OR_RETURN(heartbeat, ToHeartbeat(request.heartbeat_millis()));

  world::Group::Watch watch(group, request.omit_advances());
  v1::WatchGroupResponse news;
  const auto close = [&](world::EntityId id) { news.add_closed(id); };
  const auto add = [&](const world::SessionState& state) {
    ToMessage(state, *news.add_sessions());
  };
  // The first message is due at once, even from an empty group.
  for (Clock::time_point due = Clock::now(); !call.abandoned(); news.Clear()) {
    // That the group has ended is for Next to tell, after its last closes.
    if (const auto map = group->Refresh(); !map.ok() && !absl::IsNotFound(map.status()))
      return map.status();
    KEIRO_ASSIGN_OR_RETURN(progress, watch.Next(close, add));
    if (!news.closed().empty() || !news.sessions().empty() || Clock::now() >= due) {
      news.set_version(progress.version);
      news.set_more(progress.more);
      if (!send(news)) break;
      due = progress.more ? Clock::now() : Clock::now() + heartbeat;
    }
    watch.WaitUntil(std::min(due, Clock::now() + kLongestSleep));
  }
  return absl::CancelledError();
}

}  // namespace keiro::rpc

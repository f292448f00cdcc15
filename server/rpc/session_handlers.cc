#include "server/rpc/session_handlers.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/rpc/change_messages.h"
#include "server/rpc/footprint.h"
#include "server/rpc/path_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/rpc/request_ids.h"
#include "server/rpc/session_messages.h"

namespace keiro::rpc {
namespace {

using world::Clock;

constexpr uint32_t kMaxAlternatives = 64;
constexpr size_t kMaxListedCells = 500'000;

// How long a quiet watch sleeps before it looks whether its reader is still there, and
// whether another replica has edited its map.
constexpr auto kLongestSleep = std::chrono::milliseconds(250);

absl::StatusOr<std::vector<world::Tick::Move>> ToMoves(const char* field, const v1::Moves& message,
                                                       const grid::Shape& shape) {
  if (message.cells().xy_size() != 2 * message.ids_size()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("`%s` has %d ids and %d numbers; it needs two numbers for each id", field,
                        message.ids_size(), message.cells().xy_size()));
  }
  KEIRO_ASSIGN_OR_RETURN(count, CountCells(field, message.cells(), message.ids_size()));
  std::vector<world::Tick::Move> moves(count);
  for (int i = 0; i < count; ++i)
    moves[i] = {message.ids(i), shape.Place(CellAt(message.cells(), i))};
  return moves;
}

absl::StatusOr<world::Tick::Open> ToOpen(const v1::OpenSession& message, const grid::Map& map) {
  if (!message.has_start() || message.destination_case() == v1::OpenSession::DESTINATION_NOT_SET) {
    return absl::InvalidArgumentError(
        absl::StrFormat("session %d needs a start, and a goal or a target", message.id()));
  }
  const grid::Shape& shape = map.shape();
  world::Tick::Open open = {message.id(), shape.Place(FromMessage(message.start())),
                            shape.Place(FromMessage(message.goal()))};
  if (message.has_target()) open.destination = message.target();
  if (!message.has_goals() && !message.has_terms()) return open;

  KEIRO_ASSIGN_OR_RETURN(terms, FromMessage(message.terms(), map));
  KEIRO_ASSIGN_OR_RETURN(
      goals, message.has_goals() ? FromMessage(message.goals()) : std::vector<grid::Box>());
  if (!goals.empty()) open.destination = shape.Place(goals.front().NearestTo({}));
  if (goals.size() == 1 && goals.front().least == goals.front().most) goals.clear();
  open.wish = pathset::Wish::Of(std::move(goals), std::move(terms));
  return open;
}

absl::StatusOr<world::Tick> ToTick(const v1::TickRequest& request, const grid::Map& map) {
  KEIRO_ASSIGN_OR_RETURN(changes, FromMessage(request.changes()));
  KEIRO_ASSIGN_OR_RETURN(connections, FromMessage(request.keep_connected()));
  KEIRO_ASSIGN_OR_RETURN(targets, ToMoves("targets", request.targets(), map.shape()));
  KEIRO_ASSIGN_OR_RETURN(starts, ToMoves("starts", request.starts(), map.shape()));
  KEIRO_ASSIGN_OR_RETURN(goals, ToMoves("goals", request.goals(), map.shape()));
  std::vector<world::Tick::Open> opens;
  for (const v1::OpenSession& message : request.opens()) {
    KEIRO_ASSIGN_OR_RETURN(open, ToOpen(message, map));
    opens.push_back(std::move(open));
  }
  KEIRO_ASSIGN_OR_RETURN(once, RequestOf(request));
  return world::Tick{std::move(changes),
                     std::move(targets),
                     std::move(opens),
                     std::move(starts),
                     std::move(goals),
                     {request.closes().begin(), request.closes().end()},
                     {request.remove_targets().begin(), request.remove_targets().end()},
                     std::move(connections),
                     std::move(once)};
}

absl::Status Describe(const pathset::PathGraph& paths, const v1::ReadSessionRequest& request,
                      v1::PathSet& message) {
  if (request.cells()) {
    if (paths.cell_count() > kMaxListedCells) {
      return absl::ResourceExhaustedError(
          absl::StrFormat("the set has %d cells, and the limit of a list is %d", paths.cell_count(),
                          kMaxListedCells));
    }
    ToMessage(paths.shape(), paths.Cells(), *message.mutable_cells());
  }
  const pathset::PathGraph::Census census = paths.TakeCensus();
  message.set_paths(census.paths.Saturated());
  message.set_paths_log10(census.paths.Log10());
  if (request.choke_points())
    ToMessage(paths.shape(), census.choke_points, *message.mutable_choke_points());
  if (request.alternatives() == 0) return absl::OkStatus();
  for (const auto& path : paths.Alternatives(static_cast<int>(request.alternatives()))) {
    ToMessage(paths.shape(), path, *message.add_alternatives());
  }
  return absl::OkStatus();
}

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
  KEIRO_ASSIGN_OR_RETURN(tick, ToTick(request, map->Latest().map));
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
  return reading.paths.has_value() ? Describe(*reading.paths, request, *response.mutable_set())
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

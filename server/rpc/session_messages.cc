#include "server/rpc/session_messages.h"

#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/rpc/change_messages.h"
#include "server/rpc/path_messages.h"
#include "server/rpc/request_ids.h"

namespace keiro::rpc {
namespace {

constexpr size_t kMaxListedCells = 500'000;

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

}  // namespace

absl::StatusOr<world::Tick> FromMessage(const v1::TickRequest& request, const grid::Map& map) {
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

absl::Status ToMessage(const pathset::PathGraph& paths, const v1::ReadSessionRequest& request,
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

void ToMessage(const world::SessionState& state, v1::Session& message) {
  message.set_id(state.id);
  message.set_revision(state.revision);
  ToMessage(state.shape.VoxelOf(state.course.start), *message.mutable_start());
  ToMessage(state.shape.VoxelOf(state.course.goal), *message.mutable_goal());
  ToMessage(state.course.answer, state.shape, state.weights, v1::DETAIL_WAYPOINTS,
            *message.mutable_path());
  message.set_searches(state.course.searches);
}

}  // namespace keiro::rpc

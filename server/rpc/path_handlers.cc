#include "server/rpc/path_handlers.h"

#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/rpc/batch.h"
#include "server/rpc/batch_messages.h"
#include "server/rpc/frame_messages.h"
#include "server/rpc/path_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/search/interrupt.h"

namespace keiro::rpc {

using world::Clock;

// What the queries of one call have in common.
struct PathHandlers::Setting {
  world::Snapshot snapshot;
  route::Algorithm algorithm;
  v1::Detail detail;
  std::optional<route::Terms> terms;

  // What a point means as a start or a waypoint, and as a goal.
  Placement OfUnit() const {
    const grid::Board& board = snapshot.view().board();
    return {board.map(), board.rules().reach.x + 1};
  }
  Placement OfGoal() const {
    const bool at_a_distance = terms.has_value() && (terms->within || terms->flee);
    return at_a_distance ? Placement(snapshot.view().board().map(), 1) : OfUnit();
  }
};

// Answers some of a call's queries on one thread, and accounts for them when it is done.
class PathHandlers::Worker {
 public:
  Worker(PathHandlers& handlers, const Setting& setting)
      : metrics_(handlers.metrics_),
        setting_(setting),
        searcher_(handlers.world_.searchers().Take()) {}

  ~Worker() {
    metrics_.RecordSearches(setting_.algorithm, tally_);
    setting_.snapshot.Charge(effort_);
  }

  // `own_terms` take the place of the call's, if there are any.
  void Answer(grid::Voxel start, std::span<const grid::Box> goals,
              const std::optional<route::Terms>& own_terms, v1::Path& path) {
    const route::View& view = setting_.snapshot.view();
    const grid::Shape& shape = view.board().ways().shape();
    const std::optional<route::Terms>& terms = own_terms.has_value() ? own_terms : setting_.terms;
    route::Query query = route::Query::Between(shape, start, goals, setting_.algorithm);
    if (terms.has_value()) query.terms = &*terms;

    const route::Answer answer = searcher_->FindPath(view, query);
    if (search::Interrupt::Raised()) return;
    ToMessage(answer, shape, view.board().weights(), setting_.detail, path);
    const Clock::time_point began = std::exchange(now_, Clock::now());
    tally_.Add(answer.layer, now_ - began);
    effort_ += answer.effort;
  }

 private:
  Metrics& metrics_;
  const Setting& setting_;
  route::ScratchPool<route::Searcher>::Lease searcher_;
  SearchTally tally_;
  int64_t effort_ = 0;
  Clock::time_point now_ = Clock::now();  // When the last answer was done.
};

absl::StatusOr<PathHandlers::Setting> PathHandlers::Prepare(const std::string& map,
                                                            const v1::PathOptions& options) {
  KEIRO_ASSIGN_OR_RETURN(live, world_.Use(map));
  KEIRO_ASSIGN_OR_RETURN(algorithm, FromMessage(options.algorithm()));
  KEIRO_RETURN_IF_ERROR(CheckDetail(options.detail()));
  KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(options.profile()));
  KEIRO_ASSIGN_OR_RETURN(snapshot, live->Read(profile, options.version()));
  KEIRO_ASSIGN_OR_RETURN(terms, FromMessage(options.terms(), snapshot.view().board().map()));
  return Setting{std::move(snapshot), algorithm, options.detail(),
                 terms == route::Terms() ? std::nullopt : std::optional(std::move(terms))};
}

absl::Status PathHandlers::FindPath(const std::string& map, const v1::FindPathRequest& request,
                                    v1::FindPathResponse& response) {
  const bool in_points = request.has_start_point();
  if (request.has_start() == in_points) {
    return absl::InvalidArgumentError(in_points ? "give `start` or `start_point`, not both"
                                                : "the query has no start");
  }
  KEIRO_ASSIGN_OR_RETURN(setting, Prepare(map, request.options()));
  Repeated<v1::Cell> placed;
  if (!request.goal_points().empty()) placed = request.goals();
  for (const v1::Point& point : request.goal_points())
    ToMessage(setting.OfGoal().ToCell(point), *placed.Add());
  KEIRO_ASSIGN_OR_RETURN(goals,
                         ToGoals(placed.empty() ? request.goals() : placed, request.goal_areas()));
  const grid::Voxel start =
      in_points ? setting.OfUnit().ToCell(request.start_point()) : FromMessage(request.start());
  Worker(*this, setting).Answer(start, goals, std::nullopt, *response.mutable_path());
  if (in_points) setting.OfUnit().ToPoints(*response.mutable_path());
  response.set_version(setting.snapshot.version());
  return absl::OkStatus();
}

absl::Status PathHandlers::Handle(Call /*call*/, const v1::FindPathRequest& request,
                                  v1::FindPathResponse& response) {
  return FindPath(request.map(), request, response);
}

absl::Status PathHandlers::HandleStreamed(std::string& map, const v1::StreamPathsRequest& request,
                                          v1::StreamPathsResponse& response) {
  const std::string& named = request.query().map();
  if (map.empty()) map = named;
  if (!named.empty() && named != map) {
    return absl::InvalidArgumentError(
        absl::StrFormat("this stream serves map \"%s\"; open another for another map", map));
  }
  response.set_id(request.id());
  return FindPath(map, request.query(), *response.mutable_answer());
}

absl::Status PathHandlers::Handle(Call call, const v1::FindPathsRequest& request,
                                  v1::FindPathsResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(setting, Prepare(request.map(), request.options()));
  const Placement unit = setting.OfUnit();
  KEIRO_ASSIGN_OR_RETURN(
      starts, ToEnds("starts", request.starts(), "start_points", request.start_points(), unit));
  KEIRO_ASSIGN_OR_RETURN(goals, ToEnds("goals", request.goals(), "goal_points",
                                       request.goal_points(), setting.OfGoal()));
  KEIRO_ASSIGN_OR_RETURN(shared_goals, SharedGoals(starts, goals, request.any_goal()));
  KEIRO_ASSIGN_OR_RETURN(packed, CountCells(starts.field, starts.cells, kMaxListed));
  const int count = packed + request.queries_size();
  if (count > kMaxListed) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the batch has %d queries, and the limit is %d; split it", count, kMaxListed));
  }
  KEIRO_ASSIGN_OR_RETURN(queries,
                         ToQueries(request.queries(), setting.snapshot.view().board().map()));
  response.set_version(setting.snapshot.version());
  response.mutable_paths()->Reserve(count);
  for (int i = 0; i < count; ++i) response.add_paths();

  ReplySize size;
  absl::Status status = RunBatch(call, count, [&](Batch& batch) {
    Worker worker(*this, setting);
    batch.ForEachShare([&](int first, int end) {
      int64_t bytes = 0;
      for (int i = first; i < end; ++i) {
        v1::Path& path = *response.mutable_paths(i);
        if (i >= packed) {
          const FullQuery& query = queries[i - packed];
          worker.Answer(query.start, query.goals, query.terms, path);
        } else if (request.any_goal()) {
          worker.Answer(CellAt(starts.cells, i), shared_goals, std::nullopt, path);
        } else {
          worker.Answer(CellAt(starts.cells, i), std::array{grid::Box{CellAt(goals.cells, i)}},
                        std::nullopt, path);
        }
        if (i < packed && !request.start_points().xy().empty()) unit.ToPoints(path);
        bytes += ReplySize::Of(path);
      }
      return size.Add(bytes);
    });
  });
  KEIRO_RETURN_IF_ERROR(size.Check());
  return status;
}

}  // namespace keiro::rpc

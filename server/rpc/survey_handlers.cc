#include "server/rpc/survey_handlers.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "server/grid/status_macros.h"
#include "server/rpc/api_enums.h"
#include "server/rpc/batch.h"
#include "server/rpc/path_messages.h"
#include "server/rpc/profile_messages.h"
#include "server/rpc/subject.h"
#include "server/search/sight.h"

namespace keiro::rpc {
namespace {

// Each keeps a reply under the 4 MiB that a client accepts by default.
constexpr int kMaxPairs = 1 << 18;
constexpr size_t kMaxPositions = 200'000;
constexpr size_t kFieldBytesPerPage = 3 << 20;
constexpr size_t kMostBytesPerLeap = 192;

absl::Status CheckAllOnMap(const grid::Shape& shape, const v1::Cells& cells) {
  const grid::Box map = shape.box();
  for (int i = 0; i < cells.xy_size() / 2; ++i) {
    if (!map.Contains(CellAt(cells, i))) return CheckOnMap(shape, CellAt(cells, i));
  }
  return absl::OkStatus();
}

// Fills a page of a field from cell `first` on, and returns the first that is left.
size_t FillPage(const world::Field& field, size_t first, v1::FindFlowFieldResponse& page) {
  const route::FlowField& flow = field.flow;
  page.set_version(field.version);
  if (!flow.area.has_value()) return 0;
  const grid::Voxel least = flow.area->least;
  const grid::Voxel size = flow.area->size();
  ToMessage(grid::Rectangle{{least.x, least.y}, {size.x, size.y}, least.z, size.z},
            *page.mutable_area());

  const size_t bytes_per_cell = flow.costs.empty() ? 1 : 1 + sizeof(float);
  size_t end = std::min(flow.steps.size(), first + kFieldBytesPerPage / bytes_per_cell);
  for (auto leap = std::ranges::lower_bound(flow.leaps, first, {}, &route::FlowField::Leap::index);
       leap != flow.leaps.end() && leap->index < end; ++leap) {
    v1::Leap& message = *page.add_leaps();
    ToMessage(leap->from, *message.mutable_from());
    ToMessage(leap->to, *message.mutable_to());
    message.set_link(leap->link);
    const size_t room =
        kFieldBytesPerPage - std::min(kFieldBytesPerPage, page.leaps_size() * kMostBytesPerLeap);
    end = std::clamp(first + room / bytes_per_cell, leap->index + 1, end);
  }
  page.set_steps(&flow.steps[first], end - first);
  if (!flow.costs.empty())
    page.mutable_costs()->Add(&flow.costs[first], &flow.costs[first] + (end - first));
  return end;
}

}  // namespace

absl::Status SurveyHandlers::Handle(Call call, const v1::CheckReachableRequest& request,
                                    v1::CheckReachableResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(
      count, CountPairs("starts", request.starts(), "goals", request.goals(), kMaxListed));
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  const grid::Shape& shape = snapshot.view().board().map().shape();
  response.set_version(snapshot.version());
  response.mutable_statuses()->Resize(count, 0);
  return RunBatch(call, count, [&](Batch& batch) {
    const auto searcher = world_.searchers().Take();
    int64_t effort = 0;
    batch.ForEach([&](int i) {
      const route::Answer answer = searcher->CheckReachable(
          snapshot.view(),
          {shape.Place(CellAt(request.starts(), i)), shape.Place(CellAt(request.goals(), i))});
      response.set_statuses(i, ToApi<v1::PathStatus>(answer.status));
      effort += answer.effort;
    });
    snapshot.Charge(effort);
  });
}

absl::Status SurveyHandlers::Handle(Call call, const v1::CheckSightRequest& request,
                                    v1::CheckSightResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(count, CountPairs("from", request.from(), "to", request.to(), kMaxListed));
  KEIRO_ASSIGN_OR_RETURN(map, world_.Use(request.subject().map()));
  KEIRO_RETURN_IF_ERROR(CheckAllOnMap(map->shape(), request.from()));
  KEIRO_RETURN_IF_ERROR(CheckAllOnMap(map->shape(), request.to()));
  KEIRO_ASSIGN_OR_RETURN(overrides, FromMessage(request.subject().profile()));
  KEIRO_ASSIGN_OR_RETURN(version, map->Recall(request.subject().version()));
  KEIRO_ASSIGN_OR_RETURN(profile, version.map.Resolve(overrides));

  response.set_version(version.number);
  response.mutable_clear()->Resize(count, false);
  const auto check_each = [&](auto is_clear) {
    return RunBatch(call, count, [&](Batch& batch) {
      batch.ForEach([&](int i) {
        response.set_clear(i, is_clear(CellAt(request.from(), i), CellAt(request.to(), i)));
      });
    });
  };
  // The map's own profile always has a board, and no other is worth laying one out for.
  if (search::ShowsSight(version.map.profile(), profile)) {
    KEIRO_ASSIGN_OR_RETURN(snapshot, map->Read({}, version));
    return check_each(std::bind_front(search::IsInSight, std::cref(snapshot.view().board())));
  }
  const search::Sight sight(version.map, profile.Enterable(),
                            MotionOf(profile) != grid::Motion::kOnFloors);
  return check_each([&](grid::Voxel from, grid::Voxel to) { return sight.IsClear(from, to); });
}

absl::Status SurveyHandlers::Handle(Call call, const v1::FindNearestRequest& request,
                                    v1::FindNearestResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(count, CountCells("cells", request.cells(), kMaxListed));
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  const grid::Shape& shape = snapshot.view().board().map().shape();
  KEIRO_RETURN_IF_ERROR(CheckAllOnMap(shape, request.cells()));
  KEIRO_ASSIGN_OR_RETURN(avoid, ToAvoided(request.avoid(), shape));

  response.set_version(snapshot.version());
  std::vector<grid::Cell> nearest(count);
  std::atomic<bool> nowhere = false;
  KEIRO_RETURN_IF_ERROR(RunBatch(call, count, [&](Batch& batch) {
    const auto surveyor = surveyors_.Take();
    batch.ForEach([&](int i) {
      const auto found =
          nowhere ? std::nullopt
                  : surveyor->FindNearest(snapshot.view(), CellAt(request.cells(), i), avoid);
      nearest[i] = found.value_or(grid::Cell());
      if (!found.has_value()) nowhere = true;
    });
  }));
  if (!nowhere) ToMessage(shape, nearest, *response.mutable_nearest());
  return absl::OkStatus();
}

absl::Status SurveyHandlers::Handle(Call call, const v1::FindCostsRequest& request,
                                    v1::FindCostsResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(rows, CountCells("starts", request.starts(), kMaxPairs));
  KEIRO_ASSIGN_OR_RETURN(columns, CountCells("goals", request.goals(), kMaxPairs));
  if (int64_t{rows} * columns > kMaxPairs) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the matrix is %d by %d, and the limit is %d pairs; split it", rows, columns, kMaxPairs));
  }
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  const grid::Board& board = snapshot.view().board();
  KEIRO_ASSIGN_OR_RETURN(avoid, ToAvoided(request.avoid(), board.map().shape()));
  const auto place = [&](const v1::Cells& cells, int count) {
    std::vector<grid::Cell> placed(count);
    for (int i = 0; i < count; ++i) placed[i] = board.map().shape().Place(CellAt(cells, i));
    return placed;
  };

  route::CostMatrix matrix(place(request.starts(), rows), place(request.goals(), columns));
  std::atomic<bool> complete = true;
  KEIRO_RETURN_IF_ERROR(RunBatch(call, matrix.lines(), [&](Batch& batch) {
    const auto surveyor = surveyors_.Take();
    batch.ForEach([&](int line) {
      if (complete && !surveyor->FillLine(snapshot.view(), avoid, line, matrix)) complete = false;
    });
    snapshot.Charge(surveyor->TakeEffort());
  }));
  if (!complete) return route::TooManyVoxels();
  response.set_version(snapshot.version());
  for (const grid::Cost cost : matrix.costs())
    response.add_costs(cost == grid::kEndless ? -1 : board.weights().ToUserCost(cost));
  return absl::OkStatus();
}

absl::Status SurveyHandlers::Handle(Call /*call*/, const v1::FindRangeRequest& request,
                                    v1::FindRangeResponse& response) {
  if (!request.has_start()) return absl::InvalidArgumentError("the query has no start");
  KEIRO_RETURN_IF_ERROR(CheckCost("max_cost", request.max_cost()));
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  const grid::Board& board = snapshot.view().board();
  const grid::Shape& shape = board.map().shape();
  KEIRO_ASSIGN_OR_RETURN(avoid, ToAvoided(request.avoid(), shape));
  KEIRO_ASSIGN_OR_RETURN(
      range, surveyors_.Take()->FindRange(
                 snapshot.view(), shape.Place(FromMessage(request.start())),
                 {.avoid = std::move(avoid), .max_cost = request.max_cost()}, kMaxPositions));
  response.set_version(snapshot.version());
  response.set_status(ToApi<v1::PathStatus>(range.status));
  ToMessage(shape, range.cells, *response.mutable_cells());
  response.mutable_costs()->Resize(static_cast<int>(range.costs.size()), 0);
  std::ranges::transform(range.costs, response.mutable_costs()->mutable_data(),
                         [&](grid::Cost cost) { return board.weights().ToUserCost(cost); });
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const world::Field>> SurveyHandlers::MakeField(
    const v1::FindFlowFieldRequest& request) {
  KEIRO_ASSIGN_OR_RETURN(goals, FromMessage(request.goals()));
  KEIRO_ASSIGN_OR_RETURN(snapshot, ReadSubject(world_, request.subject()));
  KEIRO_ASSIGN_OR_RETURN(terms, FromMessage(request.terms(), snapshot.view().board().map()));
  if (terms.partial || terms.snap_start || terms.max_effort.has_value() || terms.repeatable ||
      terms.smooth) {
    return absl::InvalidArgumentError(
        "a flow field takes no terms but `within`, `sight`, `sight_profile`, `flee`, `avoid` and "
        "`max_cost`");
  }
  KEIRO_ASSIGN_OR_RETURN(
      flow, surveyors_.Take()->FindFlowField(snapshot.view(), goals, terms, request.costs()));
  return std::make_shared<const world::Field>(world::Field{snapshot.version(), std::move(flow)});
}

absl::Status SurveyHandlers::Handle(Call /*call*/, const v1::FindFlowFieldRequest& request,
                                    v1::FindFlowFieldResponse& response) {
  // A token is the field's id, a dot, and the page's first cell.
  auto [id, offset] =
      std::pair<std::string, std::string>(absl::StrSplit(request.page_token(), '.'));
  KEIRO_ASSIGN_OR_RETURN(
      field, request.page_token().empty() ? MakeField(request) : world_.fields().Find(id));
  size_t first = 0;
  if (!id.empty() && !(absl::SimpleAtoi(offset, &first) && first < field->flow.steps.size())) {
    return absl::InvalidArgumentError("`page_token` is not one that this server gave");
  }
  const size_t end = FillPage(*field, first, response);
  if (end == field->flow.steps.size()) {
    world_.fields().Release(id);
    return absl::OkStatus();
  }
  if (id.empty()) {
    KEIRO_ASSIGN_OR_RETURN(kept, world_.fields().Keep(field));
    id = kept;
  }
  response.set_next_page_token(absl::StrCat(id, ".", end));
  return absl::OkStatus();
}

}  // namespace keiro::rpc

#include "tests/server/support/referee.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace keiro::test {
namespace {

check::Answer WithPath(const grid::Shape& shape, check::Answer answer,
                       std::span<const grid::Cell> waypoints, std::span<const search::Hop> hops) {
  for (const grid::Cell cell : waypoints) answer.waypoints.push_back(PointOf(shape.VoxelOf(cell)));
  for (const search::Hop& hop : hops) answer.hops.push_back({hop.waypoint, hop.link});
  return answer;
}

bool GoesStraightThroughAWaypoint(const grid::Shape& shape, const route::Answer& answer) {
  bool straight = false;
  grid::Voxel heading;
  ForEachLeg(answer.waypoints, answer.hops,
             [&](grid::Cell from, grid::Cell to, const search::Hop* hop) {
               const grid::Voxel leg = shape.VoxelOf(to) - shape.VoxelOf(from);
               const bool line = hop == nullptr && IsLine(leg);
               straight |= line && UnitStep(leg) == heading;
               heading = line ? UnitStep(leg) : grid::Voxel();
             });
  return straight;
}

std::string Text(check::Point p) { return grid::Describe({p.x, p.y, p.z}); }

std::string Text(const std::vector<check::Box>& boxes) {
  std::string text;
  for (const check::Box& box : boxes) {
    absl::StrAppend(&text, " ", Text(box.origin), "..", Text(box.last()));
  }
  return text;
}

std::string Text(const check::Query& query) {
  const check::Terms& terms = query.terms;
  return absl::StrFormat(
      "from %s to%s, within %g, sight %d, flee %g, partial %d, snap %d, cost %g, effort %d, "
      "smooth %d, avoid%s",
      Text(query.start), Text(query.goals), terms.within.value_or(-1), terms.sight,
      terms.flee.value_or(-1), terms.partial, terms.snap_start, terms.max_cost.value_or(-1),
      terms.max_effort, terms.smooth, Text(terms.avoid));
}

}  // namespace

std::vector<check::Box> ToPlain(std::span<const grid::Box> boxes) {
  std::vector<check::Box> plain;
  for (const grid::Box& box : boxes) {
    plain.push_back(check::Box::Spanning(PointOf(box.least), PointOf(box.most)));
  }
  return plain;
}

check::Terms ToPlain(const Trial& trial, const route::Terms& terms) {
  std::vector<bool> see_through;
  if (!terms.sight.value_or("").empty()) {
    for (const double weight : trial.PlainFor(*terms.sight).weights) {
      see_through.push_back(weight > 0);
    }
  }
  return {.within = terms.within,
          .sight = terms.sight.has_value(),
          .see_through = see_through,
          .flee = terms.flee,
          .partial = terms.partial,
          .snap_start = terms.snap_start,
          .avoid = ToPlain(terms.avoid),
          .max_cost = terms.max_cost,
          .max_effort = static_cast<uint64_t>(terms.max_effort.value_or(0)),
          .smooth = terms.smooth};
}

Referee::Referee(const Trial& trial, const Question& question)
    : trial_(trial),
      weights_(trial.rules().weights),
      query_{PointOf(question.start), ToPlain(question.goals), ToPlain(trial, question.terms)},
      solution_(check::Solve(trial.plain(), query_)) {}

testing::AssertionResult Referee::Accepts(const route::Answer& answer) const {
  const std::string fault = FaultOf(answer);
  if (fault.empty()) return testing::AssertionSuccess();
  std::string path;
  for (const grid::Cell cell : answer.waypoints) {
    absl::StrAppend(&path, " ", grid::Describe(trial_.shape().VoxelOf(cell)));
  }
  return testing::AssertionFailure()
         << fault << "\n"
         << Text(query_) << "\nlayer " << static_cast<int>(answer.layer) << " gave" << path << "\n"
         << trial_.Describe();
}

std::string Referee::FaultOf(const route::Answer& answer) const {
  const grid::Shape& shape = trial_.shape();
  check::Answer said = {ToPlain(answer.status), weights_.ToUserCost(answer.cost)};
  said.goal = answer.goal;
  check::Query on_grid = query_;
  on_grid.terms.smooth = false;
  std::string fault = check::Judge(trial_.plain(), on_grid, solution_,
                                   WithPath(shape, said, answer.waypoints, answer.hops));
  if (!fault.empty()) return fault;
  if (GoesStraightThroughAWaypoint(shape, answer)) return "a waypoint is not a turn";
  if ((answer.smooth != nullptr) != (query_.terms.smooth && answer.has_path())) {
    return "a smoothed path must come when it is asked for, and only then";
  }
  if (answer.smooth == nullptr) return "";
  said.smooth_cost = said.cost - answer.saving * weights_.ToUserCost(1);
  return check::Judge(trial_.plain(), query_, solution_,
                      WithPath(shape, said, answer.smooth->waypoints, answer.smooth->hops));
}

}  // namespace keiro::test

#include "client/check/query.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "client/check/goals.h"
#include "client/check/movement.h"

namespace keiro::check {
namespace {

// Keeps the positions that tie for the least remoteness.
std::vector<Point> LeastRemote(const Goals& goals, std::vector<Point> positions) {
  const auto remoteness = [&](Point p) { return goals.Remoteness(p); };
  const int64_t least = remoteness(*std::ranges::min_element(positions, {}, remoteness));
  std::erase_if(positions, [&](Point p) { return remoteness(p) > least; });
  return positions;
}

Solution Search(const PlainGrid& grid, const Movement& movement, Point start, const Query& query) {
  const Terms& terms = query.terms;
  const Goals goals(grid, query.goals, terms);
  std::vector<Point> positions = movement.Positions();
  std::vector<Point> ends = goals.Among(positions);
  const bool ranged = terms.within.value_or(0) > 0 || terms.flee.value_or(0) > 0;
  if (ends.empty() && !ranged && !terms.partial) return {Status::kGoalBlocked};

  const std::vector<double> costs = movement.CostsFrom(start);
  const auto cost_of = [&](Point p) { return costs[grid.IndexOf(p)]; };
  const auto cut_off = [&](Point p) { return cost_of(p) == kNoPath; };
  Status status = Status::kFound;
  if (std::ranges::all_of(ends, cut_off)) {
    if (!terms.partial) return {Status::kUnreachable};
    status = Status::kPartial;
    std::erase_if(positions, cut_off);
    ends = LeastRemote(goals, std::move(positions));
  }
  const double cost = cost_of(*std::ranges::min_element(ends, {}, cost_of));
  std::erase_if(ends, [&](Point p) { return !SameCost(cost_of(p), cost); });
  return {status, cost, start, std::move(ends)};
}

// Whether an engine that is right within 1e-6 may find `cost` above `limit`. A whole number of
// thousandths has no root in it, so nothing to round, and is within a limit that equals it.
bool MayExceed(double cost, double limit) {
  const double thousandths = std::round(cost * 1000);
  if (std::abs(cost * 1000 - thousandths) < 1e-6) return thousandths / 1000 > limit;
  return NoDearer(limit, cost);
}

void ApplyLimits(const Terms& terms, Solution& solution) {
  solution.may_reach_limit = terms.max_effort > 0;
  if (!terms.max_cost || solution.status == Status::kGoalBlocked) return;
  // A search that stops at the limit cannot tell a dear goal from one that is cut off.
  if (solution.status != Status::kFound || MayExceed(solution.cost, *terms.max_cost)) {
    solution.may_reach_limit = true;
  }
  solution.must_reach_limit = !NoDearer(solution.cost, *terms.max_cost);
}

}  // namespace

const char* NameOf(Status status) {
  switch (status) {
    case Status::kFound:
      return "FOUND";
    case Status::kUnreachable:
      return "UNREACHABLE";
    case Status::kGoalBlocked:
      return "GOAL_BLOCKED";
    case Status::kStartBlocked:
      return "START_BLOCKED";
    case Status::kOutOfBounds:
      return "OUT_OF_BOUNDS";
    case Status::kLimitReached:
      return "LIMIT_REACHED";
    case Status::kPartial:
      return "PARTIAL";
  }
  return "an unknown status";
}

PlainGrid GridFor(PlainGrid grid, const Query& query) {
  for (const Box& box : query.terms.avoid) {
    if (!box.Overlaps(grid.BodyAt(query.start))) grid.avoided.push_back(box);
  }
  return grid;
}

Solution Solve(const PlainGrid& grid, const Query& query) {
  const auto on_map = [&](const Box& box) { return box.Overlaps(grid.Bounds()); };
  if (!grid.Contains(query.start) || !std::ranges::all_of(query.goals, on_map)) {
    return {Status::kOutOfBounds};
  }
  const PlainGrid avoiding = GridFor(grid, query);
  const Movement movement(avoiding);
  const std::optional<Point> start =
      query.terms.snap_start ? movement.Nearest(query.start) : query.start;
  if (!start || !movement.Stands(*start)) return {Status::kStartBlocked};
  Solution solution = Search(avoiding, movement, *start, query);
  ApplyLimits(query.terms, solution);
  return solution;
}

}  // namespace keiro::check

#include "client/check/judge.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "client/check/goals.h"
#include "client/check/movement.h"

namespace keiro::check {
namespace {

std::string Text(Point p) { return absl::StrFormat("%d,%d,%d", p.x, p.y, p.z); }

std::string JudgeEnds(const Solution& solution, const std::vector<Point>& waypoints) {
  if (waypoints.empty()) return "the path has no waypoints";
  if (waypoints.front() != solution.start) {
    return absl::StrFormat("the path begins at %s, not %s", Text(waypoints.front()),
                           Text(solution.start));
  }
  if (std::ranges::count(solution.ends, waypoints.back()) == 0) {
    return absl::StrFormat("the path ends at %s, not at a best end such as %s",
                           Text(waypoints.back()), Text(solution.ends.front()));
  }
  return "";
}

std::string JudgeSum(double sum, bool smooth, const Answer& answer) {
  if (!smooth) {
    if (SameCost(sum, answer.cost)) return "";
    return absl::StrFormat("the legs cost %.9g, not %.9g", sum, answer.cost);
  }
  if (!NoDearer(sum, answer.smooth_cost)) {
    return absl::StrFormat("the legs cost %.9g, more than the smooth cost %.9g", sum,
                           answer.smooth_cost);
  }
  if (NoDearer(answer.smooth_cost, answer.cost)) return "";
  return absl::StrFormat("the smooth cost %.9g is more than the cost %.9g", answer.smooth_cost,
                         answer.cost);
}

std::string JudgeLegs(const Movement& movement, bool smooth, const Answer& answer) {
  double sum = 0;
  auto hop = answer.hops.begin();
  for (size_t i = 0; i + 1 < answer.waypoints.size(); ++i) {
    const Point from = answer.waypoints[i];
    const Point to = answer.waypoints[i + 1];
    if (from == to) return absl::StrFormat("the waypoint %s is repeated", Text(from));
    if (hop != answer.hops.end() && hop->waypoint == i) {
      sum += movement.LinkCost(hop->link, from, to);
      if (sum == kNoPath) {
        return absl::StrFormat(R"(link "%s" does not lead from %s to %s)", hop->link, Text(from),
                               Text(to));
      }
      ++hop;
    } else {
      sum +=
          std::min(movement.LineCost(from, to), smooth ? movement.ShortcutCost(from, to) : kNoPath);
      if (sum == kNoPath) {
        return absl::StrFormat("no legal leg leads from %s to %s", Text(from), Text(to));
      }
    }
  }
  if (hop != answer.hops.end()) {
    return absl::StrFormat("the hop at waypoint %d is out of order or begins no leg",
                           hop->waypoint);
  }
  return JudgeSum(sum, smooth, answer);
}

}  // namespace

std::string Judge(const PlainGrid& grid, const Query& query, const Answer& answer) {
  return Judge(grid, query, Solve(grid, query), answer);
}

std::string Judge(const PlainGrid& grid, const Query& query, const Solution& solution,
                  const Answer& answer) {
  if (std::string fault = JudgeCost(solution, answer); !fault.empty()) return fault;
  if (!HasPath(answer.status)) {
    if (answer.waypoints.empty() && answer.hops.empty()) return "";
    return absl::StrFormat("a path came with %s", NameOf(answer.status));
  }
  if (std::string fault = JudgeEnds(solution, answer.waypoints); !fault.empty()) return fault;
  if (query.goals.size() > 1) {
    const size_t goal = Goals(grid, query.goals, query.terms).Winner(answer.waypoints.back());
    if (answer.goal != goal) return absl::StrFormat("expected goal %d, got %d", goal, answer.goal);
  }
  const PlainGrid avoiding = GridFor(grid, query);
  return JudgeLegs(Movement(avoiding), query.terms.smooth, answer);
}

std::string JudgeCost(const Solution& solution, const Answer& answer) {
  if (!solution.Accepts(answer.status)) {
    return absl::StrFormat(
        "expected %s, got %s",
        NameOf(solution.must_reach_limit ? Status::kLimitReached : solution.status),
        NameOf(answer.status));
  }
  const double cost = HasPath(answer.status) ? solution.cost : 0;
  if (SameCost(answer.cost, cost)) return "";
  return absl::StrFormat("expected cost %.9g, got %.9g", cost, answer.cost);
}

}  // namespace keiro::check

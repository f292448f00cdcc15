#include "client/load/referee.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/check/goals.h"
#include "client/check/judge.h"
#include "client/check/movement.h"

namespace keiro::load {
namespace {

using check::Box;
using check::Point;

Point ToPoint(Cell cell) { return {cell.x, cell.y, cell.z}; }

std::string Text(Point p) { return absl::StrFormat("%d,%d,%d", p.x, p.y, p.z); }

check::PlainGrid GridOf(const Scene& scene, const Box& window) {
  check::PlainGrid grid = scene.level.GridOf(window);
  grid.size = scene.size;
  for (const bool dug : {true, false}) {  // An obstacle may stand on what has been dug.
    for (const Patch& patch : scene.patches) {
      if (patch.dug != dug) continue;
      const auto [x, y, width, height, z, depth] = patch.area;
      const Box box = {Point{x, y, z} - window.origin, static_cast<int>(width),
                       static_cast<int>(height), static_cast<int>(depth)};
      box.Intersection(grid.Bounds()).ForEach([&](Point p) {
        grid.weights[grid.IndexOf(p)] = dug ? 1 : 0;
      });
    }
  }
  return grid;
}

// The columns that a path can touch if it costs no more than the answer says. Stairs lead straight
// up, so each column that it moves costs at least the least weight.
Box WindowFor(const Scene& scene, const Answer& answer) {
  const Box whole = scene.level.Bounds();
  const std::vector<Cell> waypoints = Waypoints(answer.path);
  const double cost = answer.whole_cost.value_or(answer.path.cost());
  const bool bounded = answer.path.status() == v1::PATH_STATUS_FOUND && !waypoints.empty() &&
                       whole.Contains(ToPoint(waypoints[0])) && cost >= 0;
  if (!bounded) return whole;

  const Point snap = ToPoint(waypoints[0]) - ToPoint(answer.start);
  const double slack = 2 * std::hypot(snap.x, snap.y, snap.z) + answer.within.value_or(0);
  const double length = std::min<double>(cost / scene.level.least_weight() + slack, 1 << 20);
  const auto span = [&](int32_t Cell::*axis) {
    const auto [least, most] = std::ranges::minmax(answer.goals, {}, axis);
    const double start = answer.start.*axis;
    const double first = std::max(start - length, (start + least.*axis - length) / 2);
    const double last = std::min(start + length, (start + most.*axis + length) / 2);
    const int margin = scene.size + 1;
    return std::pair(static_cast<int>(std::min(first, start)) - margin,
                     static_cast<int>(std::max(last, start)) + margin);
  };
  const auto [left, right] = span(&Cell::x);
  const auto [top, bottom] = span(&Cell::y);
  return Box::Spanning({left, top, 0}, {right, bottom, whole.depth - 1}).Intersection(whole);
}

std::string FaultWithin(const Box& window, const Scene& scene, const Answer& answer) {
  const auto place = [&](Cell cell) { return ToPoint(cell) - window.origin; };
  check::Query query = {
      place(answer.start), {}, {.within = answer.within, .snap_start = answer.snap_start}};
  check::Answer given = {static_cast<check::Status>(answer.path.status()), answer.path.cost()};
  std::optional<size_t> winner;
  for (size_t i = 0; i < answer.goals.size(); ++i) {
    if (!window.Contains(ToPoint(answer.goals[i]))) continue;
    if (i == answer.path.goal()) winner = query.goals.size();
    query.goals.push_back({place(answer.goals[i])});
  }
  if (!winner) return absl::StrFormat("goal %d cannot be had at that cost", answer.path.goal());
  given.goal = *winner;
  for (const Cell cell : Waypoints(answer.path)) given.waypoints.push_back(place(cell));
  for (const v1::Hop& hop : answer.path.hops()) given.hops.push_back({hop.waypoint(), hop.link()});

  const check::PlainGrid grid = GridOf(scene, window);
  const check::Solution solution = Solve(grid, query);
  if (answer.whole_cost) given.cost = solution.cost;  // Its legs must still add up to that.
  std::string fault = Judge(grid, query, solution, given);
  if (fault.empty() || window.origin == Point{}) return fault;
  return absl::StrFormat("%s, counting from %s", fault, Text(window.origin));
}

}  // namespace

std::string FaultOf(const Scene& scene, const Answer& answer) {
  const std::string fault = FaultWithin(WindowFor(scene, answer), scene, answer);
  if (fault.empty()) return "";
  return absl::StrFormat(
      "from %s to %s: %s", Text(ToPoint(answer.start)),
      answer.goals.size() == 1 ? Text(ToPoint(answer.goals[0])) : "the nearest goal", fault);
}

std::string FaultOf(const Scene& scene, const FlowField& field, Cell goal) {
  const check::PlainGrid grid = GridOf(scene, scene.level.Bounds());
  const check::Movement movement(grid);
  const std::vector<double> costs = CostsToGoals(grid, {{ToPoint(goal)}});
  for (int index = 0; index < std::ssize(costs); ++index) {
    const Point at = grid.PointAt(index);
    double cost = check::kNoPath;  // By way of the field's step.
    if (const std::optional<Cell> next = field.Next({at.x, at.y, at.z})) {
      const Point to = ToPoint(*next);
      const double step = to == at && *next == goal ? 0 : movement.StepCost(at, to);
      if (step == check::kNoPath) return "the flow field has no legal step at " + Text(at);
      cost = step + costs[grid.IndexOf(to)];
    }
    if (!check::SameCost(cost, costs[index])) {
      return absl::StrFormat("the flow field leads from %s at a cost of %.9g, not %.9g", Text(at),
                             cost, costs[index]);
    }
  }
  return "";
}

std::optional<size_t> FirstCutOff(const Scene& scene, const std::vector<Cell>& starts, Cell goal) {
  const check::PlainGrid grid = GridOf(scene, scene.level.Bounds());
  const std::vector<double> costs = CostsToGoals(grid, {{ToPoint(goal)}});
  for (size_t i = 0; i < starts.size(); ++i) {
    if (costs[grid.IndexOf(ToPoint(starts[i]))] == check::kNoPath) return i;
  }
  return std::nullopt;
}

}  // namespace keiro::load

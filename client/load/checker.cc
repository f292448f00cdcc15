#include "client/load/checker.h"

#include <algorithm>
#include <utility>

#include "absl/random/distributions.h"
#include "absl/strings/str_format.h"

namespace keiro::load {
namespace {

constexpr size_t kFaultsKept = 10;

check::Point ToPoint(Cell cell) { return {cell.x, cell.y}; }

// The status and the cost that a trip must have.
std::pair<v1::PathStatus, double> Solve(const check::PlainGrid& grid, check::Point start,
                                        check::Point goal) {
  if (!grid.IsOpen(start)) return {v1::PATH_STATUS_START_BLOCKED, 0};
  if (!grid.IsOpen(goal)) return {v1::PATH_STATUS_GOAL_BLOCKED, 0};
  const double cost = grid.CostsFrom(start)[grid.IndexOf(goal)];
  if (cost == check::kNoPath) return {v1::PATH_STATUS_UNREACHABLE, 0};
  return {v1::PATH_STATUS_FOUND, cost};
}

// What is wrong with an answer. Empty if it is right.
std::string FaultOf(const Answer& answer, const check::PlainGrid& grid) {
  const check::Point start = ToPoint(answer.trip.start);
  const check::Point goal = ToPoint(answer.trip.goal);
  const auto [status, cost] = Solve(grid, start, goal);
  if (answer.path.status() != status) {
    return absl::StrFormat("expected %s, got %s", v1::PathStatus_Name(status),
                           v1::PathStatus_Name(answer.path.status()));
  }
  if (!check::SameCost(answer.path.cost(), cost)) {
    return absl::StrFormat("expected cost %.9g, got %.9g", cost, answer.path.cost());
  }
  if (status != v1::PATH_STATUS_FOUND) return "";

  std::vector<check::Point> points;
  for (const Cell cell : Waypoints(answer.path)) points.push_back(ToPoint(cell));
  if (points.empty() || points.front() != start || points.back() != goal) {
    return "the path does not join the ends";
  }
  const bool on_map = std::ranges::all_of(points, [&](check::Point p) { return grid.Contains(p); });
  if (on_map && check::SameCost(grid.WalkCost(points), cost)) return "";
  return "the path cannot be walked at its cost";
}

}  // namespace

void Checker::Add(Kind kind, Answer answer, uint64_t acknowledged) {
  std::vector<Answer>& sample = samples_[kind];
  if (answer.version < acknowledged) {
    Record(kind, answer, absl::StrFormat("stale: version %d had been made", acknowledged));
  } else if (answer.version > doors_.version() + 1) {
    Record(kind, answer, "no edit made that version");
  } else if (const auto slot = absl::Uniform<uint64_t>(random_, 0, ++seen_[kind]);
             sample.size() < sample_size_) {
    sample.push_back(std::move(answer));
  } else if (slot < sample_size_) {  // Reservoir sampling.
    sample[slot] = std::move(answer);
  }
}

Verdict Checker::Finish(const std::function<bool()>& go_on) && {
  for (size_t i = 0; i < sample_size_ && (i == 0 || go_on()); ++i) {
    for (const Kind kind : kKinds) {
      if (i >= samples_[kind].size()) continue;
      const Answer& answer = samples_[kind][i];
      Record(kind, answer, FaultOf(answer, doors_.GridAt(answer.version)));
    }
  }
  return std::move(verdict_);
}

void Checker::Record(Kind kind, const Answer& answer, const std::string& fault) {
  ++verdict_.checked[kind];
  if (fault.empty() || ++verdict_.wrong > kFaultsKept) return;
  const auto [start, goal] = answer.trip;
  verdict_.faults.push_back(absl::StrFormat("%s %d,%d to %d,%d at version %d: %s", kKindNames[kind],
                                            start.x, start.y, goal.x, goal.y, answer.version,
                                            fault));
}

}  // namespace keiro::load

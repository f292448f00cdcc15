#include "tests/bench/workload.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <random>
#include <string>

#include "absl/strings/str_format.h"
#include "server/grid/footing.h"
#include "server/route/searcher.h"
#include "server/search/waypoints.h"

namespace keiro::bench {
namespace {

using grid::Cell;

constexpr size_t kMostOutstanding = 100;

class Author {
 public:
  Author(const BenchmarkMap& map, int moves, Edits edits)
      : source_(map), edits_(edits), map_(map.ToMap(moves)), view_(map_, map_.profile(), {}) {
    Ask();
  }

  Workload::Step Write(bool may_undo, int queries) {
    const bool undo =
        may_undo && !undos_.empty() && (undos_.size() == kMostOutstanding || Below(2) == 0);
    Workload::Step step = {undo ? undos_.front() : NewChange(), {}, {}};
    if (undo) undos_.pop_front();
    const grid::Map old = std::exchange(map_, map_.Edit({&step.change, 1}).value());
    view_.MoveTo(map_, {});
    ForEachFlip(old, map_, view_.board().rules(), [&](grid::TileCells cells) {
      cells.ForEach([&](Cell cell) { step.flips.emplace_back(cell, IsOpen(cell)); });
    });
    view_.MoveTo(map_, {std::make_shared<const grid::RegionLabels>(view_.board().ways()), nullptr});
    // The same trip costs the same until the next edit.
    known_.assign(source_.trips.size(), -1);
    while (std::ssize(step.queries) < queries) step.queries.push_back(Ask());
    if (queries == 0) Ask();
    return step;
  }

 private:
  int Below(size_t limit) { return static_cast<int>(random_() % limit); }
  bool IsOpen(Cell cell) const { return view_.board().IsOpen(cell); }
  Cell AnyCell() { return {Below(map_.extent().width), Below(map_.extent().height)}; }

  std::pair<Trip, grid::Cost> Ask() {
    known_.resize(source_.trips.size(), -1);
    while (true) {
      const int index = Below(source_.trips.size());
      const Trip trip = source_.trips[index];
      if (known_[index] < 0) {
        const route::Answer answer =
            searcher_.FindPath(view_, {trip.start, trip.goal, route::Algorithm::kJump});
        if (answer.status != route::PathStatus::kFound) continue;
        known_[index] = answer.cost;
        recent_path_.assign(answer.waypoints.begin(), answer.waypoints.end());
      }
      return {trip, known_[index]};
    }
  }

  grid::Change NewChange() { return edits_ == Edits::kDoors ? NewDoor() : NewHole(); }

  grid::Change NewDoor() {
    std::vector<Cell> path;
    search::ForEachCell(recent_path_, [&](Cell cell) { path.push_back(cell); });
    Cell cell = Below(2) == 0 ? path[Below(path.size())] : AnyCell();
    while (!IsOpen(cell)) cell = AnyCell();
    const grid::Extent size = {std::min(1 + Below(4), map_.extent().width - cell.x),
                               std::min(1 + Below(4), map_.extent().height - cell.y)};
    const std::string id = std::to_string(map_.edits());
    undos_.emplace_back(grid::RemoveObstacle{id});
    return grid::PutObstacle{{id, {cell, size}}};
  }

  grid::Change NewHole() {
    Cell cell = AnyCell();
    while (IsOpen(cell) || !IsOpen(cell + grid::kSteps[2 * Below(4)])) cell = AnyCell();
    undos_.emplace_back(grid::SetTerrain{{cell}, '#'});
    return grid::Open{{cell}};
  }

  const BenchmarkMap& source_;
  Edits edits_;
  grid::Map map_;
  route::View view_;
  route::Searcher searcher_;
  std::mt19937 random_{1};
  std::deque<grid::Change> undos_;
  std::vector<grid::Cost> known_;
  std::vector<Cell> recent_path_;
};

}  // namespace

void Workload::Write(std::ostream& out) const {
  for (const Step& step : steps) {
    if (&step == &steps[kUntimed]) out << "start\n";
    out << "e " << step.flips.size();
    for (const auto& [cell, open] : step.flips)
      out << absl::StreamFormat(" %d %d %d", cell.x, cell.y, open);
    out << "\n";
    for (const auto& [trip, cost] : step.queries) {
      out << absl::StreamFormat("q %d %d %d %d %.6f\n", trip.start.x, trip.start.y, trip.goal.x,
                                trip.goal.y, static_cast<double>(cost) / grid::kStraight);
    }
  }
}

Workload MakeWorkload(const BenchmarkMap& map, int moves, Edits edits, int timed_edits,
                      int queries_per_edit) {
  Author author(map, moves, edits);
  Workload workload;
  for (int step = 0; step < Workload::kUntimed + timed_edits; ++step) {
    const bool timed = step >= Workload::kUntimed;
    workload.steps.push_back(author.Write(timed, timed ? queries_per_edit : 0));
  }
  return workload;
}

}  // namespace keiro::bench

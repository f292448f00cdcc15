#include "server/pathset/path_graph.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "server/search/waypoints.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using grid::Directions;
using grid::kSteps;

grid::Rectangle AreaOf(const PathSet& set, Cell start, grid::Extent map) {
  Cell least = start;
  Cell most = start;
  for (const Block& block : set.blocks()) {
    for (const int column : {0, block.columns - 1}) {
      for (const int row : {0, block.rows - 1}) {
        const Cell corner = block.CellAt({column, row});
        least = {std::clamp(corner.x, 0, least.x), std::clamp(corner.y, 0, least.y)};
        most = {std::clamp(corner.x, most.x, map.width - 1),
                std::clamp(corner.y, most.y, map.height - 1)};
      }
    }
  }
  return {least, {most.x - least.x + 1, most.y - least.y + 1}};
}

}  // namespace

PathGraph::PathGraph(const grid::Board& board, const PathSet& set, const Reach& from_start,
                     const Reach& from_goal, Cell start, Cell goal)
    : start_(start),
      goal_(goal),
      area_(AreaOf(set, start, board.layout().extent())),
      ways_(area_.extent.cells()) {
  for (size_t index = 0; index < set.blocks().size(); ++index) {
    AddSteps(board, set.blocks()[index], index, from_start, from_goal);
  }
}

// A step is on a path if the start reaches where it leaves, and the goal where it lands.
void PathGraph::AddSteps(const grid::Board& board, const Block& block, size_t index,
                         const Reach& from_start, const Reach& from_goal) {
  const int along = DirectionOf(block.along);
  const int across = DirectionOf(block.across);
  for (int row = 0; row < block.rows; ++row) {
    for (int column = 0; column < block.columns; ++column) {
      if (!from_start.Has(index, {column, row}) || !from_goal.Has(index, {column, row})) continue;
      const Cell cell = block.CellAt({column, row});
      Directions ways = 0;
      if (column + 1 < block.columns && from_goal.Has(index, {column + 1, row}))
        ways |= grid::Only(along);
      if (row + 1 < block.rows && from_goal.Has(index, {column, row + 1}) &&
          board.CanStep(board.layout().NodeOf(cell), across)) {
        ways |= grid::Only(across);
      }
      uint8_t& known = ways_[IndexOf(cell)];
      if (known == 0 && ways != 0) ++cell_count_;
      known |= static_cast<uint8_t>(ways);
    }
  }
}

// Sweeps the cells in bands of cost as wide as a straight step. No step stays within a band or
// skips two, so three bands are in hand at a time, and a cell that is alone in them is on every
// path.
PathGraph::Census PathGraph::TakeCensus() const {
  struct Arrival {
    Cell cell;
    grid::Cost cost = 0;
    PathCount paths;
  };
  std::array<absl::flat_hash_map<size_t, Arrival>, 3> bands;
  bands[0][IndexOf(start_)] = {start_, 0, PathCount(1)};
  Census census;
  const auto pending = [&] { return bands[0].size() + bands[1].size() + bands[2].size(); };
  for (int turn = 0; pending() > 0; ++turn) {
    auto& band = bands[turn % 3];
    const bool alone = pending() == 1;
    for (const auto& [index, arrival] : band) {
      if (alone) census.choke_points.push_back(arrival.cell);
      if (arrival.cell == goal_) census.paths = arrival.paths;
      for (Directions ways = ways_[index]; ways != 0; ways &= ways - 1) {
        const int direction = std::countr_zero(ways);
        const Cell cell = arrival.cell + kSteps[direction];
        const grid::Cost cost = arrival.cost + grid::StepLength(direction);
        auto& next = bands[cost / grid::kStraight % 3];
        next.try_emplace(IndexOf(cell), Arrival{cell, cost, PathCount()}).first->second.paths +=
            arrival.paths;
      }
    }
    const size_t size = band.size();
    band.clear();
    band.reserve(size);
  }
  return census;
}

std::vector<Cell> PathGraph::Cells() const {
  std::vector<Cell> cells;
  cells.reserve(cell_count_);
  for (int y = 0; y < area_.extent.height; ++y) {
    for (int x = 0; x < area_.extent.width; ++x) {
      const Cell cell = area_.origin + Cell{x, y};
      if (ways_[IndexOf(cell)] != 0 || cell == goal_) cells.push_back(cell);
    }
  }
  return cells;
}

template <typename Choose>
std::vector<Cell> PathGraph::Walk(Choose choose) const {
  std::vector<Cell> waypoints = {start_};
  for (Cell cell = start_; cell != goal_;) {
    cell = cell + kSteps[choose(cell, Directions{ways_[IndexOf(cell)]})];
    search::Extend(waypoints, cell);
  }
  return waypoints;
}

std::vector<std::vector<Cell>> PathGraph::Alternatives(int count) const {
  std::vector<std::vector<Cell>> paths;
  const auto add = [&](std::vector<Cell> path) {
    if (std::ranges::find(paths, path) == paths.end()) paths.push_back(std::move(path));
  };

  // Each step goes to the least used cell, and on a tie straight on.
  std::vector<uint8_t> uses(ways_.size());
  for (int path = 0; path < count; ++path) {
    int heading = 8;
    add(Walk([&](Cell cell, Directions ways) {
      std::pair<int, int> best = {std::numeric_limits<int>::max(), 0};
      for (; ways != 0; ways &= ways - 1) {
        const int way = std::countr_zero(ways);
        best =
            std::min(best, {2 * uses[IndexOf(cell + kSteps[way])] + (way == heading ? 0 : 1), way});
      }
      heading = best.second;
      ++uses[IndexOf(cell + kSteps[heading])];
      return heading;
    }));
  }

  // Where paths are few that repeats itself, so the rest come from listing them all in order.
  std::vector<Directions> untried;  // By step. The lowest is the one being taken.
  while (std::ssize(paths) < count) {
    size_t step = 0;
    add(Walk([&](Cell /*cell*/, Directions ways) {
      if (step == untried.size()) untried.push_back(ways);
      return std::countr_zero(untried[step++]);
    }));
    while (!untried.empty() && std::has_single_bit(untried.back())) untried.pop_back();
    if (untried.empty()) break;
    untried.back() &= untried.back() - 1;
  }
  return paths;
}

}  // namespace keiro::pathset

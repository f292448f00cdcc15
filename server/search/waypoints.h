// Paths as waypoints: the start, each turn and the goal.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/grid/board.h"
#include "server/grid/cell.h"
#include "server/search/search_tree.h"

namespace keiro::search {

// Replaces `waypoints` with the path from the root of `tree` to its entry `end`. An edge that is
// not one line bends once, as a JumpGraph's do.
void TraceWaypoints(const grid::Board& board, const SearchTree& tree, uint32_t end,
                    std::vector<grid::Cell>& waypoints);

// Makes a path go on to `cell`, which is in line with its end.
inline void Extend(std::vector<grid::Cell>& waypoints, grid::Cell cell) {
  const size_t size = waypoints.size();
  if (size > 0 && cell == waypoints.back()) return;
  if (size > 1 &&
      UnitStep(cell - waypoints.back()) == UnitStep(waypoints.back() - waypoints[size - 2])) {
    waypoints.back() = cell;
  } else {
    waypoints.push_back(cell);
  }
}

// Calls `visit(cell)` for every cell of a path, in order.
template <typename Visit>
void ForEachCell(std::span<const grid::Cell> waypoints, Visit visit) {
  if (waypoints.empty()) return;
  grid::Cell cell = waypoints.front();
  for (const grid::Cell next : waypoints) {
    for (const grid::Cell step = UnitStep(next - cell); cell != next; cell = cell + step)
      visit(cell);
  }
  visit(cell);
}

}  // namespace keiro::search

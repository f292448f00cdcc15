// Paths on one floor, with no links, as waypoints: the start, each turn and the goal.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/grid/board.h"
#include "server/grid/cell.h"

namespace keiro::search {

// Whether the line from an open cell to another can be walked.
inline bool CanWalk(const grid::Board& board, grid::Cell from, grid::Cell to) {
  const int steps = StepCount(to - from);
  return board.Run(from, UnitStep(to - from), steps) == steps;
}

// Whether one jump, with no regard to jump points, leads from an open cell to another.
inline bool CanJump(const grid::Board& board, grid::Cell from, grid::Cell to) {
  const grid::Cell bend = from + Bend(board.rule(), to - from);
  return CanWalk(board, from, bend) && CanWalk(board, bend, to);
}

// Drops the waypoint at `index` if the path goes straight on there.
inline void Straighten(std::vector<grid::Cell>& waypoints, size_t index) {
  if (index == 0 || index + 1 >= waypoints.size()) return;
  const grid::Cell cell = waypoints[index];
  if (UnitStep(cell - waypoints[index - 1]) != UnitStep(waypoints[index + 1] - cell)) return;
  waypoints.erase(waypoints.begin() + static_cast<ptrdiff_t>(index));
}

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

// Makes a path go on to `cell` by one jump, which bends where Bend says.
inline void Jump(grid::StepRule rule, std::vector<grid::Cell>& waypoints, grid::Cell cell) {
  Extend(waypoints, waypoints.back() + Bend(rule, cell - waypoints.back()));
  Extend(waypoints, cell);
}

// The same for a path that is being listed from its goal: the jump is from `cell` to its end.
inline void JumpBack(grid::StepRule rule, std::vector<grid::Cell>& waypoints, grid::Cell cell) {
  Extend(waypoints, cell + Bend(rule, waypoints.back() - cell));
  Extend(waypoints, cell);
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

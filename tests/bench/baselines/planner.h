#pragma once

#include <concepts>
#include <span>

#include "tests/bench/baselines/grid.h"

namespace keiro::baselines {

// Keeps one shortest path while walls appear on a map that its caller owns and edits.
//
// The ends must stay open. A copy is a planner in the same state, on the same map.
template <typename P>
concept Planner = std::copyable<P> && requires(P planner, Cell cell, std::span<const Cell> walls) {
  // Forgets everything, and finds a path from a start to a goal.
  planner.Plan(cell, cell);

  // Whether a wall here would cut the path. Until one does, Repair can wait.
  { planner.OnPath(cell) } -> std::same_as<bool>;

  // Makes the path shortest again, given every wall that is new since the last Plan or Repair.
  planner.Repair(walls);

  // From either end to the other, or empty if there is no way.
  { planner.path() } -> std::same_as<std::span<const Cell>>;
};

}  // namespace keiro::baselines

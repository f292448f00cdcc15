#pragma once

#include <span>
#include <vector>

#include "tests/bench/baselines/flood.h"
#include "tests/bench/baselines/grid.h"
#include "tests/bench/baselines/tree.h"

namespace keiro::baselines {

// The Planner that Tsugawa calls D*: every cell points the way to the goal, and the cells whose way
// led through a new wall are flooded again from those around them.
class SubtreeRepair {
 public:
  explicit SubtreeRepair(const Grid& grid) : grid_(&grid), tree_(grid.extent()) {}

  void Plan(Cell start, Cell goal);
  bool OnPath(Cell cell) const { return tree_.OnPath(cell); }
  void Repair(std::span<const Cell> walls);
  std::span<const Cell> path() const { return tree_.path(); }

 private:
  const Grid* grid_;
  Tree<> tree_;
  Flood flood_;
  Cell start_;
  std::vector<Cell> fallen_;
  std::vector<Cell> rim_;
};

}  // namespace keiro::baselines

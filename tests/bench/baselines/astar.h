#pragma once

#include <span>
#include <vector>

#include "tests/bench/baselines/grid.h"
#include "tests/bench/baselines/tree.h"

namespace keiro::baselines {

// A* with the Manhattan distance, as a Planner that repairs by searching afresh.
//
// A step toward the goal keeps a cell's estimate, and any other adds 2. So two stacks stand in for
// the heap, and ties go to the newest cell.
class AStar {
 public:
  explicit AStar(const Grid& grid) : grid_(&grid), tree_(grid.extent()) {}

  void Plan(Cell start, Cell goal);
  bool OnPath(Cell cell) const { return tree_.OnPath(cell); }
  void Repair(std::span<const Cell> /*walls*/) { Plan(start_, goal_); }
  std::span<const Cell> path() const { return tree_.path(); }

 private:
  const Grid* grid_;
  Tree<> tree_;
  Cell start_;
  Cell goal_;
  std::vector<Cell> best_;  // The open cells with the least estimate.
  std::vector<Cell> rest_;
};

}  // namespace keiro::baselines

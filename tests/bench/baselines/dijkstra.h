#pragma once

#include <span>

#include "tests/bench/baselines/flood.h"
#include "tests/bench/baselines/grid.h"
#include "tests/bench/baselines/tree.h"

namespace keiro::baselines {

// The Planner that Tsugawa calls A*: a flood from the start, afresh, that stops at the goal.
class Dijkstra {
 public:
  explicit Dijkstra(const Grid& grid) : grid_(&grid), tree_(grid.extent()) {}

  void Plan(Cell start, Cell goal) {
    start_ = start;
    goal_ = goal;
    tree_.Reset(start);
    flood_.Spread(*grid_, tree_, {&start, 1}, goal);
    tree_.TracePath(goal);
  }
  bool OnPath(Cell cell) const { return tree_.OnPath(cell); }
  void Repair(std::span<const Cell> /*walls*/) { Plan(start_, goal_); }
  std::span<const Cell> path() const { return tree_.path(); }

 private:
  const Grid* grid_;
  Tree<> tree_;
  Flood flood_;
  Cell start_;
  Cell goal_;
};

}  // namespace keiro::baselines

#include "tests/bench/baselines/astar.h"

namespace keiro::baselines {

[[gnu::flatten]] void AStar::Plan(Cell start, Cell goal) {
  start_ = start;
  goal_ = goal;
  tree_.Reset(start);
  best_.assign(1, start);
  rest_.clear();
  while (!best_.empty() && best_.back() != goal) {
    const Cell cell = best_.back();
    best_.pop_back();
    const int cost = tree_[cell].cost + 1;
    const Cell ahead = goal - cell;
    ForEachNeighbour(*grid_, cell, [&](Cell next, int direction) {
      Label& label = tree_[next];
      if (label.cost <= cost) return;
      label.Reach(cost, direction);
      const bool nearer = kSteps[direction].x * ahead.x + kSteps[direction].y * ahead.y > 0;
      (nearer ? best_ : rest_).push_back(next);
    });
    if (best_.empty()) best_.swap(rest_);
  }
  tree_.TracePath(goal);
}

}  // namespace keiro::baselines

#include "tests/bench/baselines/subtree_repair.h"

#include <algorithm>
#include <optional>

namespace keiro::baselines {

void SubtreeRepair::Plan(Cell start, Cell goal) {
  start_ = start;
  tree_.Reset(goal);
  flood_.Spread(*grid_, tree_, {&goal, 1});
  tree_.TracePath(start);
}

[[gnu::flatten]] void SubtreeRepair::Repair(std::span<const Cell> walls) {
  tree_.CutPath(walls);
  fallen_.clear();
  for (const Cell wall : walls) tree_.Fell(wall, std::nullopt, fallen_);
  rim_.clear();
  for (const Cell cell : fallen_) {
    ForEachNeighbour(*grid_, cell, [&](Cell beside, int /*direction*/) {
      if (tree_[beside].cost != kFar) rim_.push_back(beside);
    });
  }
  std::ranges::sort(rim_, {}, [&](Cell cell) { return tree_[cell].cost; });
  flood_.Spread(*grid_, tree_, rim_);
  tree_.TracePath(start_);
}

}  // namespace keiro::baselines

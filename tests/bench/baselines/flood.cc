#include "tests/bench/baselines/flood.h"

namespace keiro::baselines {

[[gnu::flatten]] void Flood::Spread(const Grid& grid, Tree<>& tree, std::span<const Cell> seeds,
                                    std::optional<Cell> goal) {
  level_.clear();
  auto seed = seeds.begin();
  for (int cost = 0; !level_.empty() || seed != seeds.end(); ++cost) {
    if (goal.has_value() && tree[*goal].cost != kFar) return;
    if (level_.empty()) cost = tree[*seed].cost;
    while (seed != seeds.end() && tree[*seed].cost == cost) level_.push_back(*seed++);
    next_level_.clear();
    for (const Cell cell : level_) {
      ForEachNeighbour(grid, cell, [&](Cell next, int direction) {
        Label& label = tree[next];
        if (label.cost != kFar) return;
        label.Reach(cost + 1, direction);
        next_level_.push_back(next);
      });
    }
    level_.swap(next_level_);
  }
}

}  // namespace keiro::baselines

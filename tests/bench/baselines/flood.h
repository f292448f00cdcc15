#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tests/bench/baselines/grid.h"
#include "tests/bench/baselines/tree.h"

namespace keiro::baselines {

// Dijkstra's algorithm, which needs no heap where every step costs the same.
class Flood {
 public:
  // Grows `tree` from `seeds`, which are in it and come cheapest first, until it holds `goal` or
  // all that can be reached.
  void Spread(const Grid& grid, Tree<>& tree, std::span<const Cell> seeds,
              std::optional<Cell> goal = std::nullopt);

 private:
  std::vector<Cell> level_;  // Cells of one cost.
  std::vector<Cell> next_level_;
};

}  // namespace keiro::baselines

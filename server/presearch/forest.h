#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/grid/board.h"
#include "server/presearch/allowance.h"

namespace keiro::presearch {

// The paths of a board with no loop, such as a perfect maze, where two cells have only one between
// them. Each cell knows its depth and the step toward its region's root, so the two ends climb
// until they meet. It takes four bytes a cell, however many are corners. Immutable.
class Forest {
 public:
  // Nothing if the board has a loop, or the allowance runs out.
  static std::optional<Forest> Build(const grid::Board& board, Allowance allowance);

  size_t bytes() const { return labels_.size() * sizeof(uint32_t); }

  // The cost and the waypoints of the path between two open cells, if there is one.
  std::optional<grid::Cost> FindPath(const grid::Board& board, grid::Cell start, grid::Cell goal,
                                     std::vector<grid::Cell>& back,
                                     std::vector<grid::Cell>& waypoints) const;

 private:
  std::vector<uint32_t>
      labels_;  // By node: eight times the depth, which is 1 at a root, plus the step.
};

}  // namespace keiro::presearch

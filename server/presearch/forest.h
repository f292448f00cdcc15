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
// until they meet. It takes five bytes a cell, however many are corners. Immutable.
class Forest {
 public:
  // Nothing if the board has a loop, or the allowance runs out.
  static std::optional<Forest> Build(const grid::Board& board, Allowance allowance);

  size_t bytes() const { return depths_.size() * kBytesPerNode; }

  // The cost and the waypoints of the path between two open cells, if there is one.
  std::optional<grid::Cost> FindPath(const grid::Board& board, grid::Cell start, grid::Cell goal,
                                     std::vector<grid::Cell>& back,
                                     std::vector<grid::Cell>& waypoints) const;

 private:
  static constexpr size_t kBytesPerNode = sizeof(uint32_t) + sizeof(uint8_t);

  // By node. They are apart because a climb reads only the steps, which then stay in cache.
  std::vector<uint32_t> depths_;  // 1 at a root.
  std::vector<uint8_t> steps_;
};

}  // namespace keiro::presearch

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/grid/board.h"
#include "server/presearch/allowance.h"
#include "server/presearch/corner_lists.h"

namespace keiro::presearch {

// Every jump that a jump search could make on one board, worked out ahead.
//
// Unless one jump joins two cells, a shortest path between them jumps from its start to a corner in
// `after`, along some arcs, and from a corner in `before` to its goal. The arcs are made two-way,
// which adds real paths and so changes no least cost.
//
// There is one exception. No arc leads round a corner in a notch, as on a wall that runs
// diagonally, so it can only be a path's first. Such corners are many and see far, so `before`
// leaves them out, and whoever starts at one must try the jump from there to the goal.
struct CornerGraph {
  struct Arc {
    Corner to = 0;
    uint32_t cost = 0;
    bool bends_early = false;  // As Bend does. Otherwise it bends as Bend does from the far end.
  };

  // Nothing if it runs out of allowance. The board's weights must be uniform.
  static std::optional<CornerGraph> Build(const grid::Board& board, Allowance& allowance);

  // By corner.
  std::vector<grid::Cell> cells;
  std::vector<bool> in_notch;
  std::vector<std::vector<Arc>> arcs;

  CornerLists after;   // The corners that each cell jumps to.
  CornerLists before;  // The corners that jump to each cell.
};

}  // namespace keiro::presearch

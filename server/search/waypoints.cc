#include "server/search/waypoints.h"

#include <algorithm>

namespace keiro::search {

using grid::Cell;

void TraceWaypoints(const grid::Board& board, const SearchTree& tree, uint32_t end,
                    std::vector<Cell>& waypoints) {
  waypoints.assign(1, board.layout().CellOf(tree[end].node));
  for (uint32_t index = end; index != 0;) {
    index = tree[index].parent;
    JumpBack(board.rule(), waypoints, board.layout().CellOf(tree[index].node));
  }
  std::ranges::reverse(waypoints);
}

}  // namespace keiro::search

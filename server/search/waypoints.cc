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

bool CanWalk(const grid::Board& board, std::span<const Cell> waypoints) {
  grid::Node node = board.layout().NodeOf(waypoints.front());
  for (size_t next = 1; next < waypoints.size(); ++next) {
    const int direction = DirectionOf(waypoints[next] - waypoints[next - 1]);
    const int offset = board.layout().OffsetOf(UnitStep(waypoints[next] - waypoints[next - 1]));
    for (const grid::Node end = board.layout().NodeOf(waypoints[next]); node != end;
         node += offset) {
      if (!board.CanStep(node, direction)) return false;
    }
  }
  return true;
}

}  // namespace keiro::search

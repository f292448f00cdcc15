#include "server/search/waypoints.h"

#include <algorithm>

namespace keiro::search {

using grid::Cell;

void TraceWaypoints(const grid::Board& board, const SearchTree& tree, uint32_t end,
                    std::vector<Cell>& waypoints) {
  waypoints.clear();
  Cell last = board.layout().CellOf(tree[end].node);
  Cell heading;
  const auto walk_back_to = [&](Cell cell) {
    if (cell == last) return;
    const Cell step = UnitStep(cell - last);
    if (step != heading) waypoints.push_back(last);
    heading = step;
    last = cell;
  };
  for (uint32_t index = end; index != 0;) {
    index = tree[index].parent;
    const Cell parent = board.layout().CellOf(tree[index].node);
    walk_back_to(parent + Bend(board.rule(), last - parent));
    walk_back_to(parent);
  }
  waypoints.push_back(last);
  std::ranges::reverse(waypoints);
}

}  // namespace keiro::search

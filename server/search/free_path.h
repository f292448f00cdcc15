#pragma once

#include <vector>

#include "server/grid/board.h"
#include "server/grid/cell.h"

namespace keiro::search {

// Looks for a path that is as short as it would be on an empty map, and so certainly shortest.
//
// Such a path uses two kinds of step. This takes each kind as far as it goes, a word of cells at a
// time, and backs off where the other is blocked. It gives up after trying `turns` places to turn,
// so failing proves nothing. On success it extends `waypoints`, whose end must be open, to `goal`.
bool TryFreePath(const grid::Board& board, std::vector<grid::Cell>& waypoints, grid::Cell goal,
                 int turns);

}  // namespace keiro::search

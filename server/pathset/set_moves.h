#pragma once

#include <vector>

#include "server/grid/board.h"
#include "server/pathset/path_graph.h"
#include "server/pathset/path_set.h"
#include "server/pathset/reach.h"

namespace keiro::pathset {

// The steps of every path of a set, for a PathGraph. The reaches must have spread as far as they
// can, and have met. It takes a byte for each cell of the rectangle round the set.
std::vector<PathGraph::Move> MovesOf(const PathSet& set, const grid::Board& board, grid::Cell start,
                                     const Reach& from_start, const Reach& from_goal);

}  // namespace keiro::pathset

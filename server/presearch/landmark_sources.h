// Where the cost maps start from. Each function picks one cell in every region, in region order.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/cell.h"
#include "server/grid/region_labels.h"

namespace keiro::presearch {

// The published method's sources: the four corners, then the middles of the four sides. Each four
// go round the map, so that the one opposite `anchor` is `anchor ^ 2`.
inline constexpr int kAnchors = 8;
grid::Cell Anchor(grid::Extent extent, int anchor);

// The cells nearest to `cell` in a straight line.
std::vector<grid::Node> NearestTo(grid::Cell cell, const grid::RegionLabels& regions);

// The cells with the highest score.
std::vector<grid::Node> Highest(std::span<const float> scores, const grid::RegionLabels& regions);

}  // namespace keiro::presearch

#pragma once

#include <optional>
#include <vector>

#include "client/check/plain_grid.h"

namespace keiro::check {

// The cells that the segment between two centres touches, if only at a corner, and both its ends.
std::vector<Point> CellsTouched(Point from, Point to);

// Whether the segment between two cells of the map touches no blocked cell outside `ignored`. Only
// a unit among voxels sees another floor.
bool InSight(const PlainGrid& grid, Point from, Point to, std::optional<Box> ignored = {});

}  // namespace keiro::check

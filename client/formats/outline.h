// Finds the cells under a figure that was drawn freely over a grid.
//
// An area covers every cell that it overlaps, however little, so a thin wall leaves no gap. It does
// not cover a cell that it only touches. A line or a point on a border counts for the cell to the
// right of it or below.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "client/formats/map_file.h"

namespace keiro::formats {

struct Outline {
  std::vector<Vector> points = {};  // Finite, and in cells from the map's top left corner.
  bool closed = false;              // It is an area, filled by the even-odd rule.
};

// Calls `cover` with the index of each cell that the figure covers on a map of this size, some
// more than once.
void ForEachCell(const Outline& outline, int64_t width, int64_t height,
                 absl::FunctionRef<void(int64_t)> cover);

// About how many steps that takes, at most.
int64_t StepsToCover(const Outline& outline, int64_t width, int64_t height);

}  // namespace keiro::formats

#pragma once

#include <cstddef>

#include "server/grid/shape.h"

namespace keiro::grid {

// A part of one floor, cut into squares of `stride` cells a side. A picture of it has one *sample*
// for each, row after row. The squares of the last row and column may be cut short.
struct Window {
  Box area;
  int stride = 1;

  int columns() const { return (area.size().x + stride - 1) / stride; }
  int rows() const { return (area.size().y + stride - 1) / stride; }
  size_t samples() const { return static_cast<size_t>(columns()) * rows(); }

  // Of a cell in the area.
  size_t SampleOf(Voxel cell) const {
    const Voxel within = cell - area.least;
    return static_cast<size_t>(within.y / stride) * columns() + within.x / stride;
  }

  Box SquareAt(int column, int row) const {
    const Voxel first = area.least + Voxel{column, row} * stride;
    return {first, Min(first + Voxel{stride - 1, stride - 1}, area.most)};
  }
};

}  // namespace keiro::grid

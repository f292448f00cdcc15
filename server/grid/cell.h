// Places on a map. `x` is the column and `y` the row, from the top left.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace keiro::grid {

// A cell of a map's sheet (see Shape), or the offset from one to another.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Cell operator*(Cell a, int times) { return {a.x * times, a.y * times}; }
};

// The single step that leads along `offset`.
constexpr Cell UnitStep(Cell offset) {
  const auto sign = [](int n) { return static_cast<int>(n > 0) - static_cast<int>(n < 0); };
  return {sign(offset.x), sign(offset.y)};
}

// How many such steps a straight or diagonal line has.
inline int StepCount(Cell line) { return std::max(std::abs(line.x), std::abs(line.y)); }

// The size of a map or a rectangle.
struct Extent {
  int width = 1;
  int height = 1;

  constexpr int64_t cells() const { return int64_t{width} * height; }
  constexpr bool Contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
  }
  friend constexpr bool operator==(Extent, Extent) = default;
};

// Cells as a user gives them, on one floor or through several.
struct Rectangle {
  Cell origin;  // The top left cell, counted from that of its own floor.
  Extent extent = {};
  int floor = 0;
  int depth = 1;

  friend constexpr bool operator==(Rectangle, Rectangle) = default;
};

}  // namespace keiro::grid

// Places on a map. `x` is the column and `y` the row, from the top left.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace keiro::grid {

// A cell, or the offset from one cell to another.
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

struct Rectangle {
  Cell origin;  // The top left cell.
  Extent extent = {};

  friend constexpr bool operator==(Rectangle, Rectangle) = default;
};

}  // namespace keiro::grid

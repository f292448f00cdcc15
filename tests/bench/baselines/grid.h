// The baselines' map: flat, with 4 moves that each cost 1.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "server/grid/cell.h"

namespace keiro::baselines {

using grid::Cell;
using grid::Extent;

inline constexpr std::array<Cell, 4> kSteps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

constexpr int Opposite(int direction) { return direction ^ 2; }

inline int Manhattan(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

// A value for each cell of a map and of a border round it, so that no step needs a bounds check.
template <typename T>
class CellArray {
 public:
  explicit CellArray(Extent extent)
      : extent_(extent), stride_(extent.width + 2), values_(stride_ * (extent.height + 2)) {}

  Extent extent() const { return extent_; }

  T& operator[](Cell cell) { return values_[IndexOf(cell)]; }
  const T& operator[](Cell cell) const { return values_[IndexOf(cell)]; }

  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }

 private:
  ptrdiff_t IndexOf(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }

  Extent extent_;
  ptrdiff_t stride_;
  std::vector<T> values_;
};

enum class Ground : uint8_t { kWall, kOpen };

using Grid = CellArray<Ground>;

// Calls `visit(neighbour, direction)` for each open cell beside `cell`.
template <typename Visit>
[[gnu::always_inline]] inline void ForEachNeighbour(const Grid& grid, Cell cell, Visit visit) {
#pragma GCC unroll 4
  for (int direction = 0; direction < 4; ++direction) {
    const Cell neighbour = cell + kSteps[direction];
    if (grid[neighbour] == Ground::kOpen) visit(neighbour, direction);
  }
}

}  // namespace keiro::baselines

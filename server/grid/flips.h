// Which cells a profile can stand on, a tile at a time, and how that differs between two versions.
#pragma once

#include <bit>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "server/grid/map.h"
#include "server/grid/profile.h"

namespace keiro::grid {

// Some cells of one tile.
struct TileCells {
  Cell origin;
  uint64_t bits = 0;  // Row after row.

  static TileCells Of(Cell cell) {
    const Cell within = {cell.x % kTileSide, cell.y % kTileSide};
    return {cell - within, uint64_t{1} << (within.y * kTileSide + within.x)};
  }

  template <typename Visit>
  void ForEach(Visit visit) const {
    for (uint64_t left = bits; left != 0; left &= left - 1) {
      const int at = std::countr_zero(left);
      visit(origin + Cell{at % kTileSide, at / kTileSide});
    }
  }
};

// The open cells of the tile at `origin`.
uint64_t OpenBits(const Map& map, Cell origin, const ReducedWeights& weights);

// Visits the cells that are open in one of two versions of a map and not in the other.
void ForEachFlip(const Map& a, const Map& b, const ReducedWeights& weights,
                 absl::FunctionRef<void(TileCells)> visit);

}  // namespace keiro::grid

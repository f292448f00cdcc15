// Where a unit can stand and what it pays there, a tile at a time, and how that differs between two
// versions of a map.

#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "server/grid/cell.h"
#include "server/grid/map.h"
#include "server/grid/rules.h"

namespace keiro::grid {

// Some cells of a square as large as a tile.
struct TileCells {
  Cell origin;
  uint64_t bits = 0;  // Row after row.

  static TileCells Of(Cell cell) {
    const Cell within = {cell.x % kTileSide, cell.y % kTileSide};
    return {cell - within, uint64_t{1} << (within.y * kTileSide + within.x)};
  }

  // A box that holds them, of which there must be some.
  Box Hull(const Shape& shape) const {
    uint64_t columns = bits | bits >> 32;
    columns |= columns >> 16;
    columns = (columns | columns >> 8) & 0xFF;
    Voxel least =
        shape.VoxelOf(origin + Cell{std::countr_zero(columns), std::countr_zero(bits) / kTileSide});
    Voxel most = shape.VoxelOf(
        origin + Cell{63 - std::countl_zero(columns), (63 - std::countl_zero(bits)) / kTileSide});
    if (least.z != most.z) {
      least.y = 0;
      most.y = shape.floor().height - 1;
    }
    return {least, most};
  }

  template <typename Visit>
  void ForEach(Visit visit) const {
    for (uint64_t left = bits; left != 0; left &= left - 1) {
      const int at = std::countr_zero(left);
      visit(origin + Cell{at % kTileSide, at / kTileSide});
    }
  }
};

// The bits of a tile's first column.
inline constexpr uint64_t kFirstColumn = 0x0101'0101'0101'0101;

// The positions of one tile.
struct Footing {
  uint64_t room = 0;  // Where the unit's body fits.
  uint64_t open = 0;  // Where it can stand: the same, but a walker needs ground too.
};
Footing FootingOf(const Map& map, const Rules& rules, Cell origin);

// The grade of the heaviest cell under the unit at each of a tile's positions, of which `open` are.
using TileGrades = std::array<Grade, kTileSide * kTileSide>;
TileGrades GradesOf(const Map& map, const Rules& rules, Cell origin, uint64_t open);

// Visits, once each, the origins of the tiles whose positions may differ between two versions.
void ForEachAffectedTile(const Map& a, const Map& b, const Rules& rules,
                         absl::FunctionRef<void(Cell)> visit);

// Visits the positions that are open in one of two versions and not in the other.
void ForEachFlip(const Map& a, const Map& b, const Rules& rules,
                 absl::FunctionRef<void(TileCells)> visit);

}  // namespace keiro::grid

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/grid/board.h"
#include "server/grid/cell.h"

namespace keiro::pursuit {

// A cell's further moves and links are left out.
inline constexpr int kMostExits = 32;
// About the most distances that are kept for one patch.
inline constexpr size_t kMostDistances = size_t{1} << 22;

// The part of a map in which a pursuit is planned: the cells nearest to a centre, and the moves
// between them.
//
// It takes in cells for as long as their distances to its junctions fit a table of a fixed size. So
// nothing that is built on it grows with the map. That is 2,000 cells of open ground or 8,000 of
// corridors, and a smaller map whole.
struct Patch {
  // `centre` must be open. Chasers that cannot turn back need more distances, and so get less.
  static Patch Around(const grid::Board& board, grid::Cell centre, bool turning_back);

  bool whole() const { return inner == cells.size(); }
  std::span<const uint16_t> ExitsOf(size_t cell) const {
    return std::span(exits).subspan(first_exit[cell], first_exit[cell + 1] - first_exit[cell]);
  }

  friend bool operator==(const Patch&, const Patch&) = default;

  std::vector<grid::Cell> cells;  // The nearest first. The rest names them by their indexes.
  size_t inner = 0;               // This many have no move that leaves the patch,
  size_t core = 0;                // and this many are far from any that has.
  std::vector<uint32_t> first_exit = {0};
  std::vector<uint16_t> exits;
};

}  // namespace keiro::pursuit

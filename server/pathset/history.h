#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/grid/board.h"
#include "server/grid/footing.h"

namespace keiro::pathset {

// Counts the versions that a history has seen.
using Time = uint64_t;

// Cells that opened together, and may shorten some trip.
struct Opened {
  std::vector<grid::Cell> cells;
  Time closed = 0;  // When the first of them had closed. 0 if that is not known.
};

// Remembers when cells closed, so that a door can be told from a new way through a wall.
//
// Call a cost *proven at* a time if it would still be the least were every cell open that this
// remembers closing after that time. A search proves a cost at now(). It then stays proven through
// walls, through doors that closed later and reopen, and through openings that Follow leaves out.
class History {
 public:
  Time now() const { return now_; }

  // When any cell last opened.
  Time last_opening() const { return last_opening_; }

  // The board's open cells and the remembered ones. A bound that holds among these keeps every cost
  // proven at the time that it was.
  grid::Bitboard Ajar(const grid::Board& board) const;

  // Forgets the cells that are not among `cells`, which leaves every cost proven.
  void KeepOnly(const grid::Bitboard& cells);

  // Moves on to `board`, which differs from the last version by `flips`.
  std::vector<Opened> Follow(const grid::Board& board, std::span<const grid::TileCells> flips);

 private:
  bool IsHarmless(const grid::Board& board, std::span<const grid::TileCells> flips,
                  grid::Cell cell) const;

  Time now_ = 1;
  Time last_opening_ = 0;
  absl::flat_hash_map<grid::Node, Time> closed_;
};

}  // namespace keiro::pathset

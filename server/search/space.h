// Where one query's unit may go.

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/board.h"
#include "server/grid/shape.h"
#include "server/grid/ways.h"

namespace keiro::search {

// Some ways, less the positions that a query avoids. It owns nothing.
struct Space {
  explicit Space(const grid::Ways& all) : Space(all, all.open(), all.room()) {}
  Space(const grid::Ways& all, const grid::Bitboard& open_left, const grid::Bitboard& room_left)
      : ways(all), open(open_left), room(room_left) {}

  // Whether it avoids nothing.
  bool whole() const { return &open == &ways.open(); }

  const grid::Ways& ways;
  const grid::Bitboard& open;
  const grid::Bitboard& room;
};

// Makes spaces that avoid some cells. It copies a board's bitboards once, and after that a query
// costs only the rows that it avoids, or if it avoids what the last did, a look at each box. Not
// thread-safe.
class Avoidance {
 public:
  // Leaves out the boxes that the unit covers part of at `start`, if that is given. The space lasts
  // until the next call.
  Space Avoid(const grid::Board& board, std::span<const grid::Box> boxes,
              std::optional<grid::Voxel> start = std::nullopt);

  size_t bytes() const { return copy_.has_value() ? 2 * copy_->open.bytes() : 0; }

 private:
  struct Copy {
    uint64_t map;
    grid::Rules rules;
    grid::Bitboard open;
    grid::Bitboard room;
  };

  void LeaveOut(const grid::Ways& ways, grid::Voxel start);
  void SetShut(const grid::Ways& ways, std::span<const grid::Box> boxes, bool shut);

  std::optional<Copy> copy_;
  std::vector<grid::Box> given_;
  std::vector<grid::Box> shut_;      // The positions over those, which are missing from the copy,
  std::vector<grid::Box> left_out_;  // but for these of them.
};

}  // namespace keiro::search

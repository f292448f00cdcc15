#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/grid/board.h"
#include "server/grid/cell.h"

namespace keiro::search {

// Where a straight line in one direction must stop: at a wall, a link's end, or a jump point, where
// a wall beside the line has ended and a shortest path may turn.
//
// It is a bitboard turned so that the line runs toward higher bits, and each word also knows how
// far the next stop beyond it is. So a line of any length is crossed with two loads and no branch.
class Stops {
 public:
  // `direction` is a straight one.
  Stops(const grid::Board& board, int direction);

  // Follows a cell of the board that opened or closed, or gained or lost a link.
  void Update(const grid::Board& board, grid::Cell cell);

  // A cell's bit, and how that changes along `step`.
  uint32_t PositionOf(grid::Cell cell) const { return origin_ + OffsetOf(cell); }
  int OffsetOf(grid::Cell step) const { return step.x * scale_.x + step.y * scale_.y; }

  // How many steps lead from the open cell at `position` to the next stop.
  uint32_t Distance(uint32_t position) const {
    const uint32_t next = position + 1;
    const uint64_t ahead = words_[next / 64] >> next % 64;
    const uint32_t within = 1 + std::countr_zero(ahead | uint64_t{1} << 63);
    const uint32_t beyond = 65 - next % 64 + gaps_[next / 64 + 1];
    return ahead != 0 ? within : beyond;
  }

 private:
  const grid::Bitboard& LinesOf(const grid::Board& board) const {
    return vertical_ ? board.transposed() : board.open();
  }
  uint64_t FindStops(const grid::Board& board, size_t word) const;
  uint16_t FindGap(size_t word) const;

  bool vertical_;
  bool backward_;  // West or north: the bitboard is mirrored.
  uint32_t origin_;
  grid::Cell scale_;
  std::vector<uint64_t> words_;
  std::vector<uint16_t> gaps_;  // From the start of each word to the first stop in it or after it.
};

// The stops of all four straight directions on a board.
class JumpBoard {
 public:
  explicit JumpBoard(const grid::Board& board)
      : stops_{{{board, 0}, {board, 2}, {board, 4}, {board, 6}}} {}

  void Update(const grid::Board& board, grid::Cell cell) {
    for (Stops& stops : stops_) stops.Update(board, cell);
  }

  // `direction` is a straight one, any number of turns round the compass.
  const Stops& operator[](int direction) const { return stops_[(direction & 7) / 2]; }

 private:
  std::array<Stops, 4> stops_;
};

}  // namespace keiro::search

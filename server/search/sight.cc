#include "server/search/sight.h"

#include <array>
#include <cstdlib>

namespace keiro::search {
namespace {

// Whether a segment is clear that leads `across` cells on from `row`, and no more `rows` than that
// by `pitch`. The cells that it touches in one row lie side by side, so they are read as a word.
bool IsClearByRows(const grid::Bitboard& open, grid::Node row, int across, int rows, int pitch) {
  const auto is_open = [&](int first, int last) {
    if (last - first >= 64) return open.Run(row + first - 1, 1, last - first + 1) > last - first;
    return ~open.Word(row + first) << (63 - (last - first)) == 0;
  };
  // It leaves a row in column `last`, and `within` parts of `whole` from that cell's left side.
  const int whole = std::max(2 * rows, 1);
  const int columns = 2 * across / whole;
  const int parts = 2 * across % whole;
  int first = 0;
  int last = (across + rows) / whole;
  int within = (across + rows) % whole;
  for (; rows > 0; --rows, row += pitch) {
    if (!is_open(first, last)) return false;
    first = last - static_cast<int>(within == 0);  // By a corner, it touches the cell before too.
    const int carry = static_cast<int>(within >= whole - parts);
    last += columns + carry;
    within += parts - (whole & -carry);
  }
  return is_open(first, across);
}

}  // namespace

bool ShowsSight(const grid::Profile& unit, const grid::Profile& seer) {
  return unit.size == 1 && unit.weights == seer.weights &&
         MotionOf(unit) == grid::Motion::kOnFloors && MotionOf(seer) == grid::Motion::kOnFloors;
}

bool IsInSight(const grid::Board& board, grid::Voxel from, grid::Voxel to) {
  if (from.z != to.z) return false;
  const grid::Cell a = board.ways().shape().CellOf(from);
  const std::array start = {a.x, a.y};
  const std::array offset = {to.x - from.x, to.y - from.y};
  // No processor can predict which way a line leads, so nothing here branches on that.
  const int along = static_cast<int>(std::abs(offset[1]) > std::abs(offset[0]));
  const grid::Bitboard& open = *std::array{&board.open(), &board.transposed()}[along];
  const int backward = static_cast<int>(offset[along] < 0);
  const int down = offset[1 - along];
  const grid::Cell left_end = {start[along] + backward * offset[along],
                               start[1 - along] + backward * down};
  const int sign = 1 - 2 * (backward ^ static_cast<int>(down < 0));
  return IsClearByRows(open, open.layout().NodeOf(left_end), std::abs(offset[along]),
                       std::abs(down), sign * open.layout().pitch());
}

bool Sight::IsClear(grid::Voxel from, grid::Voxel to, const std::optional<grid::Box>& ignored,
                    int64_t& looked_at) const {
  if (from.z != to.z && !between_floors_) return false;
  const grid::Shape shape = map_->shape();
  grid::Cell origin = {-1, -1};  // Of the tile in hand,
  uint64_t passed = 0;           // and its cells that hide nothing.
  int64_t cells = 0;
  const bool clear = ForEachTouched(from, to, [&](grid::Voxel voxel) {
    ++cells;
    const grid::Cell cell = shape.CellOf(voxel);
    const grid::Cell within = {cell.x & (grid::kTileSide - 1), cell.y & (grid::kTileSide - 1)};
    if (cell - within != origin) {
      const grid::Tile tile = map_->tile(origin = cell - within);
      passed = see_through_.Members(tile.terrain.data()) & ~tile.covered;
    }
    return (passed >> (within.y * grid::kTileSide + within.x) & 1) != 0 ||
           (ignored.has_value() && ignored->Contains(voxel));
  });
  looked_at += cells;
  return clear;
}

}  // namespace keiro::search

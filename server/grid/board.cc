#include "server/grid/board.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "server/grid/flips.h"

namespace keiro::grid {
namespace {

// Mirrors an 8x8 square of bits in its main diagonal, by swapping ever larger blocks.
uint64_t Transpose(uint64_t bits) {
  const auto swap = [&bits](uint64_t mask, int distance) {
    const uint64_t differing = (bits ^ bits >> distance) & mask;
    bits ^= differing | differing << distance;
  };
  swap(0x00AA'00AA'00AA'00AA, 7);
  swap(0x0000'CCCC'0000'CCCC, 14);
  swap(0x0000'0000'F0F0'F0F0, 28);
  return bits;
}

// Flips the cells of the first `rows` rows of an 8x8 square of bits.
void Flip(Bitboard& bitboard, Cell origin, int rows, uint64_t bits) {
  const int pitch = bitboard.layout().pitch();
  Node first = bitboard.layout().NodeOf(origin);
  for (int row = 0; row < rows; ++row, first += pitch, bits >>= 8)
    bitboard.Flip(first, static_cast<uint8_t>(bits));
}

}  // namespace

Board::Board(Map map, const Profile& profile)
    : map_(std::move(map)),
      rule_(profile.rule()),
      weights_(profile),
      open_(map_.extent()),
      transposed_({map_.extent().height, map_.extent().width}),
      terrain_(weights_.uniform() ? 0 : layout().nodes()) {
  for (int y = 0; y < map_.extent().height; y += kTileSide) {
    for (int x = 0; x < map_.extent().width; x += kTileSide) CopyTile({x, y}, 0);
  }
}

std::vector<Node> Board::MoveTo(const Map& map) {
  std::vector<Node> flipped;
  const Map old = std::exchange(map_, Map(map));
  map_.ForEachChangedTile(old, [&](Cell origin) {
    const TileCells flips = {origin, CopyTile(origin, OpenBits(old, origin, weights_))};
    flips.ForEach([&](Cell cell) { flipped.push_back(layout().NodeOf(cell)); });
  });
  return flipped;
}

int Board::DiagonalRun(Cell from, Cell step, int most) const {
  const int down = step.y * layout().pitch();
  const int open_sides =
      rule_ == StepRule::kBothSidesOpen ? 2 : static_cast<int>(rule_ == StepRule::kOneSideOpen);
  Node node = layout().NodeOf(from);
  int steps = 0;
  for (; steps < most; ++steps, node += down + step.x) {
    const int sides =
        static_cast<int>(open_.Has(node + step.x)) + static_cast<int>(open_.Has(node + down));
    if (sides < open_sides || !open_.Has(node + down + step.x)) break;
  }
  return steps;
}

uint64_t Board::CopyTile(Cell origin, uint64_t shown) {
  const int width = std::min(kTileSide, map_.extent().width - origin.x);
  const int height = std::min(kTileSide, map_.extent().height - origin.y);
  for (int y = 0; y < height && !terrain_.empty(); ++y) {
    std::memcpy(&terrain_[layout().NodeOf(origin + Cell{0, y})],
                &map_.tile(origin).terrain[y * kTileSide], kTileSide);
  }
  const uint64_t flips = OpenBits(map_, origin, weights_) ^ shown;
  if (flips == 0) return 0;
  Flip(open_, origin, height, flips);
  Flip(transposed_, {origin.y, origin.x}, width, Transpose(flips));
  return flips;
}

}  // namespace keiro::grid

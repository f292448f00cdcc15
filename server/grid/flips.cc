#include "server/grid/flips.h"

#include <algorithm>

namespace keiro::grid {

uint64_t OpenBits(const Map& map, Cell origin, const ReducedWeights& weights) {
  const Tile tile = map.tile(origin);
  const int width = std::min(kTileSide, map.extent().width - origin.x);
  const int height = std::min(kTileSide, map.extent().height - origin.y);
  uint64_t open = 0;
  for (int y = 0; y < height; ++y) {
    uint64_t row = 0;
    for (int x = 0; x < kTileSide; ++x) {
      row |= static_cast<uint64_t>(weights[tile.terrain[y * kTileSide + x]] != 0) << x;
    }
    open |= (row & ((1 << width) - 1)) << y * kTileSide;
  }
  return open & ~tile.covered;
}

void ForEachFlip(const Map& a, const Map& b, const ReducedWeights& weights,
                 absl::FunctionRef<void(TileCells)> visit) {
  a.ForEachChangedTile(b, [&](Cell origin) {
    const uint64_t flips = OpenBits(a, origin, weights) ^ OpenBits(b, origin, weights);
    if (flips != 0) visit({origin, flips});
  });
}

}  // namespace keiro::grid

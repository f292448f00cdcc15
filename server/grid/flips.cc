#include "server/grid/flips.h"

#include <algorithm>

namespace keiro::grid {

uint64_t OpenBits(const Map& map, Cell origin, const ReducedWeights& weights) {
  const Tile tile = map.tile(origin);
  const int width = std::min(kTileSide, map.extent().width - origin.x);
  const int height = std::min(kTileSide, map.extent().height - origin.y);
  const uint64_t on_map =
      0x0101'0101'0101'0101U * ((1U << width) - 1) >> (kTileSide - height) * kTileSide;
  return weights.open().Members(tile.terrain.data()) & on_map & ~tile.covered;
}

void ForEachFlip(const Map& a, const Map& b, const ReducedWeights& weights,
                 absl::FunctionRef<void(TileCells)> visit) {
  a.ForEachChangedTile(b, [&](Cell origin) {
    const uint64_t flips = OpenBits(a, origin, weights) ^ OpenBits(b, origin, weights);
    if (flips != 0) visit({origin, flips});
  });
}

}  // namespace keiro::grid

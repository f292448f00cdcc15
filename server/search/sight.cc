#include "server/search/sight.h"

namespace keiro::search {

bool Sight::IsClear(grid::Voxel from, grid::Voxel to, const std::optional<grid::Box>& ignored,
                    int64_t& looked_at) const {
  if (from.z != to.z && !between_floors_) return false;
  // The tile in hand.
  grid::Cell origin = {-1, -1};
  const grid::Terrain* terrain = nullptr;
  uint64_t covered = 0;
  return ForEachTouched(from, to, [&](grid::Voxel voxel) {
    ++looked_at;
    const grid::Cell cell = map_->shape().CellOf(voxel);
    const grid::Cell within = {cell.x & (grid::kTileSide - 1), cell.y & (grid::kTileSide - 1)};
    if (cell - within != origin) {
      const grid::Tile tile = map_->tile(origin = cell - within);
      terrain = tile.terrain.data();
      covered = tile.covered;
    }
    const int at = within.y * grid::kTileSide + within.x;
    return ((covered >> at & 1) == 0 && see_through_.Has(terrain[at])) ||
           (ignored.has_value() && ignored->Contains(voxel));
  });
}

}  // namespace keiro::search

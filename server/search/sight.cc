#include "server/search/sight.h"

#include "server/grid/footing.h"

namespace keiro::search {

bool Sight::IsClear(grid::Voxel from, grid::Voxel to,
                    const std::optional<grid::Box>& ignored) const {
  if (from.z != to.z && !between_floors_) return false;
  grid::TileCells clear = {{-1, -1}};
  return ForEachTouched(from, to, [&](grid::Voxel voxel) {
    const auto [origin, bit] = grid::TileCells::Of(map_->shape().CellOf(voxel));
    if (origin != clear.origin) clear = {origin, ClearCells(*map_, see_through_, origin)};
    return (clear.bits & bit) != 0 || (ignored.has_value() && ignored->Contains(voxel));
  });
}

}  // namespace keiro::search

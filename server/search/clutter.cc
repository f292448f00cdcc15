#include "server/search/clutter.h"

#include <bit>

namespace keiro::search {
namespace {

grid::Voxel CubeOf(grid::Voxel voxel) {
  return {voxel.x / Clutter::kSide, voxel.y / Clutter::kSide, voxel.z / Clutter::kSide};
}

}  // namespace

Clutter::Clutter(const grid::Ways& ways)
    : map_(ways.shape().box()),
      cubes_(CubeOf(map_.most) + grid::Voxel{1, 1, 1}),
      blocked_(grid::Box{{}, CubeOf(map_.most)}.cells()) {
  map_.ForEachRow([&](grid::Voxel first) {
    for (; first.x <= map_.most.x; first.x += 64) {
      const uint64_t on_map = ~uint64_t{0} >> std::max(0, 63 - (map_.most.x - first.x));
      for (uint64_t left = ~ways.open().Word(ways.NodeOf(first)) & on_map; left != 0;
           left &= left - 1) {
        Update(first + grid::Voxel{std::countr_zero(left)}, /*open=*/false);
      }
    }
  });
}

void Clutter::Update(grid::Voxel voxel, bool open) {
  const grid::Box near =
      Overlap({voxel - grid::Voxel{1, 1, 1}, voxel + grid::Voxel{1, 1, 1}}, map_);
  grid::Box{CubeOf(near.least), CubeOf(near.most)}.ForEach([&](grid::Voxel cube) {
    uint8_t& blocked = blocked_[IndexOf(cube)];
    blocked = static_cast<uint8_t>(blocked + (open ? -1 : 1));
  });
}

}  // namespace keiro::search

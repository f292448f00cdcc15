#include "server/maze/rooms.h"

#include <algorithm>

namespace keiro::maze {

Rooms::Rooms(Voxel size)
    : size_(size),
      pitch_(size.x + 1),
      plane_(pitch_ * (size.y + 1)),
      first_(axes() == 3 ? plane_ : pitch_),
      offsets_{1, -1, pitch_, -pitch_, plane_, -plane_},
      bits_(At(box().most) + first_ + 1, kOutside) {
  box().ForEachRow([&](Voxel first) { std::fill_n(&bits_[At(first)], size.x, 0); });
}

Voxel Rooms::PlaceOf(Room room) const {
  const auto index = static_cast<int>(room - first_);
  return {index % pitch_, index % plane_ / pitch_, index / plane_};
}

Room Rooms::AnyRoom(Random& random) const {
  return At({random.Below(size_.x), random.Below(size_.y), random.Below(size_.z)});
}

std::string Rooms::Terrain() const {
  const Voxel size = cells();
  std::string terrain(static_cast<size_t>(size.x) * size.y * size.z, '#');
  Draw([size, first = terrain.data()](Voxel cell, bool open) {
    first[(static_cast<size_t>(cell.z) * size.y + cell.y) * size.x + cell.x] = open ? '.' : '#';
  });
  return terrain;
}

}  // namespace keiro::maze

#include "client/load/terrain.h"

#include <algorithm>
#include <string>

#include "client/load/random.h"

namespace keiro::load {

Terrain BlankTerrain(uint32_t width, uint32_t height, uint32_t depth) {
  return {width, height, std::string(size_t{width} * height * depth, '.'), depth};
}

void Paint(Terrain& terrain, Rectangle area, char paint) {
  const size_t width = std::min(area.width, terrain.width - area.x);
  for (size_t z = area.z; z < std::min(area.z + area.depth, terrain.depth); ++z) {
    for (size_t y = area.y; y < std::min(area.y + area.height, terrain.height); ++y)
      terrain.cells.replace((z * terrain.height + y) * terrain.width + area.x, width, width, paint);
  }
}

Rectangle AreaAt(Cell origin, int width, int height, int depth) {
  return {origin.x,
          origin.y,
          static_cast<uint32_t>(width),
          static_cast<uint32_t>(height),
          origin.z,
          static_cast<uint32_t>(depth)};
}

Terrain GenerateTerrain(uint32_t size, uint64_t seed) {
  constexpr size_t kLongestWall = 12;
  constexpr size_t kCellsPerBuilding = 150;
  Terrain terrain = BlankTerrain(size, size);
  Random random(seed);
  const auto below = [&](size_t end) {
    return static_cast<int>(absl::Uniform<size_t>(random, 0, end));
  };
  for (size_t i = 0; i < terrain.cells.size() / kCellsPerBuilding; ++i) {
    const Cell origin = {below(size), below(size)};
    const int width = 1 + below(kLongestWall);
    Paint(terrain, AreaAt(origin, width, 1 + below(kLongestWall)), '#');
  }
  return terrain;
}

}  // namespace keiro::load

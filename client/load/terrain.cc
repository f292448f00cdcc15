#include "client/load/terrain.h"

#include <algorithm>
#include <array>
#include <random>
#include <string>

#include "absl/random/distributions.h"

namespace keiro::load {

Terrain GenerateTerrain(uint32_t size, uint64_t seed) {
  constexpr size_t kLongestWall = 12;
  constexpr size_t kCellsPerBuilding = 150;
  Terrain terrain{size, size, std::string(size_t{size} * size, '.')};
  std::mt19937_64 random(seed);
  for (size_t i = 0; i < terrain.cells.size() / kCellsPerBuilding; ++i) {
    const auto x = absl::Uniform<size_t>(random, 0, size);
    const auto y = absl::Uniform<size_t>(random, 0, size);
    const size_t width = std::min(size - x, 1 + absl::Uniform<size_t>(random, 0, kLongestWall));
    const size_t height = std::min(size - y, 1 + absl::Uniform<size_t>(random, 0, kLongestWall));
    for (size_t row = y; row < y + height; ++row) {
      terrain.cells.replace(row * size + x, width, width, '#');
    }
  }
  return terrain;
}

check::PlainGrid ToPlainGrid(const MapCells& map) {
  const v1::Profile& profile = map.map.profile();
  std::array<double, 256> weights = {};
  for (const v1::TerrainRule& rule : profile.terrains()) weights.at(rule.terrain()) = rule.weight();

  check::PlainGrid grid;
  grid.width = static_cast<int>(map.map.width());
  grid.height = static_cast<int>(map.map.height());
  grid.weights.reserve(map.cells.size());
  for (const unsigned char terrain : map.cells) grid.weights.push_back(weights[terrain]);
  grid.diagonals = profile.moves() == 8;
  if (profile.corners() == v1::CORNERS_ONE) grid.open_sides = 1;
  if (profile.corners() == v1::CORNERS_ALWAYS) grid.open_sides = 0;
  return grid;
}

}  // namespace keiro::load

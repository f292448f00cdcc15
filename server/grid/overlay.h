#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/grid/fixtures.h"
#include "server/grid/profile.h"
#include "server/grid/shape.h"

namespace keiro::grid {

using TileTerrain = std::array<Terrain, kTileSide * kTileSide>;

// All that edits have made of a map since it was created, laid out for storing.
struct Overlay {
  struct Tile {
    Voxel origin;
    uint64_t blocked = 0;                               // By Block, one bit a cell.
    std::optional<TileTerrain> terrain = std::nullopt;  // If it has changed.
  };

  std::vector<Tile> tiles;
  std::vector<Obstacle> obstacles;
  std::vector<Link> links;
  Profile profile;
  std::map<std::string, Overrides> named_profiles;
  // These decide which of two equal paths a search takes, so they are kept and not derived.
  std::bitset<256> terrains;
  Weight link_divisor = 0;
};

}  // namespace keiro::grid

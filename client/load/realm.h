// The ground of the `mmo` scenario.
#pragma once

#include <vector>

#include "client/load/random.h"
#include "keiro/client.h"

namespace keiro::load {

// Four floors, each a net of roads round swamps, woods, villages and walled keeps.
struct Realm {
  // From one staircase to the next.
  static constexpr int kDistrictSide = 256;

  // `side` is a multiple of that.
  static Realm Generate(int side, Random& random);

  Terrain terrain;
  v1::Profile profile;
  std::vector<Cell> stairs;      // As in Level. A unit up to three cells wide can take them.
  std::vector<Rectangle> doors;  // The one of each house, and the two of each keep.
};

}  // namespace keiro::load

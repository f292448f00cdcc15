// Making the ground that a load test runs on.
#pragma once

#include <cstdint>

#include "keiro/client.h"

namespace keiro::load {

// Open ground.
Terrain BlankTerrain(uint32_t width, uint32_t height, uint32_t depth = 1);

// Paints the part of `area` that is on the map. Its origin must be.
void Paint(Terrain& terrain, Rectangle area, char paint);

// From signed numbers, none of which is negative.
Rectangle AreaAt(Cell origin, int width, int height, int depth = 1);

// A square of open ground, about a quarter of it under scattered buildings.
Terrain GenerateTerrain(uint32_t size, uint64_t seed);

}  // namespace keiro::load

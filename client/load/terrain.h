// The ground that a load test runs on.
#pragma once

#include <cstdint>

#include "client/check/plain_grid.h"
#include "keiro/client.h"

namespace keiro::load {

// A square of open ground, about a quarter of it under scattered buildings.
Terrain GenerateTerrain(uint32_t size, uint64_t seed);

// A map's terrain and rules, without its obstacles, in the form that answers are checked against.
check::PlainGrid ToPlainGrid(const MapCells& map);

}  // namespace keiro::load

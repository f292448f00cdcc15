#pragma once

#include <cstdint>

#include "server/grid/map.h"

namespace keiro::world {

// A map at one version.
struct Version {
  uint64_t number = 0;
  grid::Map map;
  uint64_t stamp = 0;  // If it is stored: see store::StampAfter.
};

}  // namespace keiro::world

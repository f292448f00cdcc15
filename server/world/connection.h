#pragma once

#include <vector>

#include "server/grid/profile.h"
#include "server/grid/shape.h"

namespace keiro::world {

// A trip that an edit is tried against.
struct Connection {
  grid::Voxel start;
  std::vector<grid::Box> goals;
  grid::Overrides profile = {};
};

}  // namespace keiro::world

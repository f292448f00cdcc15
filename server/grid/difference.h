#pragma once

#include <vector>

#include "server/grid/map.h"
#include "server/grid/rules.h"
#include "server/grid/shape.h"

namespace keiro::grid {

// Where moves became dearer and where cheaper from one version of a map to another, for one unit.
// Every such move begins or ends in one of the boxes.
struct Difference {
  static Difference Between(const Map& before, const Map& after, const Rules& rules);

  std::vector<Box> dearer;   // Or illegal.
  std::vector<Box> cheaper;  // Or new.
  std::vector<Box> edited;   // Holds every cell that may look different to any profile.
};

}  // namespace keiro::grid

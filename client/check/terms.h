#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/check/box.h"

namespace keiro::check {

// What is asked of a path beyond its ends, as keiro.v1.Terms describes it.
struct Terms {
  std::optional<double> within = {};
  bool sight = false;
  std::vector<bool> see_through = {};  // By PlainGrid::IndexOf. Empty for the unit's open cells.
  std::optional<double> flee = {};
  bool partial = false;
  bool snap_start = false;
  std::vector<Box> avoid = {};  // Unlike the grid's own, one that the start overlaps is left out.
  std::optional<double> max_cost = {};
  uint64_t max_effort = 0;
  bool smooth = false;
};

}  // namespace keiro::check

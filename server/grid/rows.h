#pragma once

#include <string>

#include "server/grid/map.h"

namespace keiro::grid {

// Whole rows of a map, laid out as Map::Create takes them.
struct Rows {
  std::string terrain;  // One byte a cell.
  std::string covered;  // One bit a cell, lowest first: whether an obstacle stands on it.
};

// The rows from `first` up to `end`, counted on through the floors. They must be on the map.
Rows ReadRows(const Map& map, int first, int end);

}  // namespace keiro::grid

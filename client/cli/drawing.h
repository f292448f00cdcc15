// Draws a route on its map, in characters.
#pragma once

#include <cstdint>
#include <string>

#include "absl/types/span.h"
#include "keiro/client.h"

namespace keiro::cli {

// Where a drawing goes. The defaults are for a file or a pipe.
struct Screen {
  uint32_t columns = 80;
  uint32_t rows = 50;
  bool colour = false;
};

// The screen that standard output is.
Screen StandardOutputScreen();

// One line a row: `A` is the start, `B` the goal, `*` the route, `X` an obstacle and `?` a terrain
// that is not printable. Cells off the map are left out.
std::string DrawRoute(const MapCells& map, Query query, absl::Span<const Cell> waypoints,
                      bool colour);

}  // namespace keiro::cli

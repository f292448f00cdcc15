// Draws a route on its map, in characters.
#pragma once

#include <cstdint>
#include <optional>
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

// A map's cells, unless it is larger than `screen` or cannot be read.
std::optional<MapCells> ReadIfItFits(const Client& client, const std::string& name, Screen screen);

// One line a row: `A` is the start, `B` the goal, `*` the route, `X` an obstacle and `?` a terrain
// that is not printable. Of `set`, `!` is a choke point and `+` a cell off the route. Cells off the
// map are left out.
std::string DrawRoute(const MapCells& map, Query query, absl::Span<const Cell> waypoints,
                      bool colour, const v1::PathSet& set = {});

}  // namespace keiro::cli

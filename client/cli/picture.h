// Draws maps as PNG images.
//
// Walls and obstacles are black, and open cells are white, greyer the more they weigh, or yellow if
// they weigh under 1. So `--wall black` reads the walls back.
#pragma once

#include <cstdint>
#include <string>

#include "client/cli/canvas.h"
#include "keiro/client.h"

namespace keiro::cli {

// One floor, at one pixel a cell.
absl::StatusOr<std::string> MapPng(const MapCells& map, uint32_t floor);

// The floors that have marks, side by side and enlarged if small, as `profile` sees them. The start
// is green, a goal red, the route blue, a link's ends violet and a cell to avoid orange.
absl::StatusOr<std::string> CanvasPng(const Canvas& canvas, const v1::Profile& profile);

}  // namespace keiro::cli

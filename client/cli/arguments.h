// The values that the command's arguments take. Each parser returns nothing if its text has another
// form; whether a value suits the map is for the server to say.
#pragma once

#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/string_view.h"
#include "keiro/cell.h"
#include "keiro/v1/map_service.pb.h"
#include "keiro/v1/profile.pb.h"

namespace keiro::cli {

// CELL: X,Y or X,Y,Z
std::optional<Cell> ParseCell(absl::string_view text);

// AREA: CELL or CELL+WxH
std::optional<Rectangle> ParseArea(absl::string_view text);

// AREA=CHAR
std::optional<v1::Change> ParseSetTerrain(absl::string_view text);

// ID=AREA
std::optional<v1::Change> ParsePutObstacle(absl::string_view text);

// CHAR=WEIGHT or CHAR=blocked
std::optional<v1::TerrainRule> ParseTerrainRule(absl::string_view text);

// A whole number, in decimal.
template <typename Number>
std::optional<Number> ParseWhole(absl::string_view text) {
  Number number = 0;
  if (!absl::SimpleAtoi(text, &number)) return std::nullopt;
  return number;
}

}  // namespace keiro::cli

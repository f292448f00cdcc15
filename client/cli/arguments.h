// The values that the command's arguments take. Each parser returns nothing if its text has another
// form; whether a value suits the map is for the server to say.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/string_view.h"
#include "client/formats/legend.h"
#include "keiro/cell.h"
#include "keiro/frame.h"
#include "keiro/v1/map_service.pb.h"
#include "keiro/v1/profile.pb.h"

namespace keiro::cli {

// CELL: X,Y or X,Y,Z
std::optional<Cell> ParseCell(absl::string_view text);

// AREA: CELL, CELL+WxH or CELL+WxHxD
std::optional<Rectangle> ParseArea(absl::string_view text);

// Adds an AREA to `goals`, as a cell if it and all before it are only one.
void AddGoal(Rectangle area, Goals& goals);

// AREA=CHAR
std::optional<v1::Change> ParseSetTerrain(absl::string_view text);

// ID=AREA
std::optional<v1::Change> ParsePutObstacle(absl::string_view text);

// [ID=]CELL:CELL=COST[@PROFILE,...], one way. The id defaults to the text of CELL:CELL.
std::optional<v1::Change> ParsePutLink(absl::string_view text);

// CELL:AREA[:AREA]...[@PROFILE]
std::optional<v1::Connection> ParseConnection(absl::string_view text);

// HEIGHT,STEP_UP,DROP
std::optional<v1::Walking> ParseWalking(absl::string_view text);

// CHAR=WEIGHT or CHAR=blocked
std::optional<v1::TerrainRule> ParseTerrainRule(absl::string_view text);

// X,Y or X,Y,FLOOR, in a game's world.
std::optional<Point> ParsePoint(absl::string_view text);

// X,Y
std::optional<formats::Vector> ParseVector(absl::string_view text);

// SIDE or WIDTH,HEIGHT, none of them 0.
std::optional<formats::Vector> ParseCellSize(absl::string_view text);

// CELLS=WEIGHT and CELLS=CHAR
std::optional<formats::LegendEntry> ParseWeightEntry(absl::string_view text);
std::optional<formats::LegendEntry> ParseTerrainEntry(absl::string_view text);

// A finite number.
std::optional<double> ParseReal(absl::string_view text);

// A whole number, in decimal.
template <typename Number>
std::optional<Number> ParseWhole(absl::string_view text) {
  Number number = 0;
  if (!absl::SimpleAtoi(text, &number)) return std::nullopt;
  return number;
}

// One of these whole numbers.
template <uint32_t... kChoices>
std::optional<uint32_t> ParseOneOf(absl::string_view text) {
  const std::optional<uint32_t> number = ParseWhole<uint32_t>(text);
  return ((number == kChoices) || ...) ? number : std::nullopt;
}

}  // namespace keiro::cli

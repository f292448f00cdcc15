// Places on a map, as plain values.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "keiro/v1/cell.pb.h"
#include "keiro/v1/path_service.pb.h"

namespace keiro {

// A column, a row and a floor. The origin is the top left cell.
struct Cell {
  int32_t x = 0;
  int32_t y = 0;
  int32_t z = 0;

  bool operator==(const Cell&) const = default;
};

// A rectangle whose top left cell is at `x`, `y`, `z`. `{3, 1}` is that one cell.
struct Rectangle {
  int32_t x = 0;
  int32_t y = 0;
  uint32_t width = 1;
  uint32_t height = 1;
  int32_t z = 0;

  bool operator==(const Rectangle&) const = default;
};

v1::Cell ToProto(Cell cell);
v1::Rectangle ToProto(Rectangle area);

Cell FromProto(const v1::Cell& cell);
std::vector<Cell> FromProto(const v1::Cells& packed);

// Appends `cell`. Fails unless it is on floor 0, since packed cells have no floor.
absl::Status Pack(Cell cell, v1::Cells& packed);

// The cells of `path`, from the start to the goal, in the detail that its query asked for.
std::vector<Cell> Waypoints(const v1::Path& path);

// The cell after `from` on the line to the waypoint `to`.
Cell StepTowards(Cell from, Cell to);

}  // namespace keiro

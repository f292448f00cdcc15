// Places on a map, as plain values.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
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

// A rectangle whose top left cell is at `x`, `y`, on `depth` floors from `z` upward. `{3, 1}` is
// that one cell.
struct Rectangle {
  int32_t x = 0;
  int32_t y = 0;
  uint32_t width = 1;
  uint32_t height = 1;
  int32_t z = 0;
  uint32_t depth = 1;

  bool operator==(const Rectangle&) const = default;
};

// Where a path may end: at any of `cells`, or anywhere in `areas`.
struct Goals {
  std::vector<Cell> cells = {};
  std::vector<Rectangle> areas = {};

  bool operator==(const Goals&) const = default;
};

v1::Cell ToProto(Cell cell);
v1::Rectangle ToProto(Rectangle area);
v1::Goals ToProto(const Goals& goals);

Cell FromProto(const v1::Cell& cell);
Rectangle FromProto(const v1::Rectangle& area);
std::vector<Cell> FromProto(const v1::Cells& packed);

// One of the cells of `packed`, which must have more than `index`.
inline Cell CellAt(const v1::Cells& packed, int index) {
  return {packed.xy(2 * index), packed.xy(2 * index + 1),
          index < packed.z_size() ? packed.z(index) : 0};
}

// Appends to `packed`, which holds no floors for as long as every cell is on floor 0.
void Pack(Cell cell, v1::Cells& packed);
void Pack(absl::Span<const Cell> cells, v1::Cells& packed);

// The cells of `path`, from the start to the goal, in the detail that its query asked for.
std::vector<Cell> Waypoints(const v1::Path& path);

}  // namespace keiro

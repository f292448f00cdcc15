// Cells and rectangles, between the API's messages and the engine's types. What comes in is
// checked.

#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "keiro/v1/cell.pb.h"
#include "server/grid/cell.h"
#include "server/grid/shape.h"
#include "server/rpc/fields.h"

namespace keiro::rpc {

inline grid::Voxel FromMessage(const v1::Cell& cell) { return {cell.x(), cell.y(), cell.z()}; }
absl::StatusOr<grid::Rectangle> FromMessage(const v1::Rectangle& area);
// Appends rectangles, none of which may be empty.
absl::Status AppendBoxes(const Repeated<v1::Rectangle>& areas, std::vector<grid::Box>& boxes);

// How many cells a field holds, which may be at most `most`.
absl::StatusOr<int> CountCells(const char* field, const v1::Cells& cells, int most);
// The same for two fields that must hold as many.
absl::StatusOr<int> CountPairs(const char* first_field, const v1::Cells& first,
                               const char* second_field, const v1::Cells& second, int most);
// One of the cells that have been counted.
inline grid::Voxel CellAt(const v1::Cells& cells, int index) {
  return {cells.xy(2 * index), cells.xy(2 * index + 1), cells.z().empty() ? 0 : cells.z(index)};
}
// All of them, for a field that cannot be split.
absl::StatusOr<std::vector<grid::Voxel>> ToVoxels(const char* field, const v1::Cells& cells,
                                                  int most);

void ToMessage(grid::Voxel cell, v1::Cell& message);
void ToMessage(const grid::Rectangle& area, v1::Rectangle& message);
void ToMessage(const grid::Box& box, v1::Rectangle& message);
void ToMessage(const grid::Shape& shape, std::span<const grid::Cell> cells, v1::Cells& message);

}  // namespace keiro::rpc

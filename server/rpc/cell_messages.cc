#include "server/rpc/cell_messages.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_format.h"
#include "server/grid/map.h"
#include "server/grid/status_macros.h"

namespace keiro::rpc {

absl::StatusOr<grid::Rectangle> FromMessage(const v1::Rectangle& area) {
  if (!area.has_origin()) return absl::InvalidArgumentError("a rectangle needs an origin");
  const auto side = [](bool given, uint32_t cells) {
    return given ? static_cast<int>(std::min<uint32_t>(cells, std::numeric_limits<int>::max())) : 1;
  };
  return grid::Rectangle{
      {area.origin().x(), area.origin().y()},
      {side(area.has_width(), area.width()), side(area.has_height(), area.height())},
      area.origin().z(),
      side(area.has_depth(), area.depth())};
}

absl::Status AppendBoxes(const Repeated<v1::Rectangle>& areas, std::vector<grid::Box>& boxes) {
  for (const v1::Rectangle& message : areas) {
    KEIRO_ASSIGN_OR_RETURN(area, FromMessage(message));
    KEIRO_RETURN_IF_ERROR(grid::CheckNotEmpty(area));
    boxes.push_back(grid::Box::Of(FromMessage(message.origin()), std::max(message.width(), 1U),
                                  std::max(message.height(), 1U), std::max(message.depth(), 1U)));
  }
  return absl::OkStatus();
}

absl::StatusOr<int> CountCells(const char* field, const v1::Cells& cells, int most) {
  const int count = cells.xy_size() / 2;
  if (cells.xy_size() % 2 != 0 || (!cells.z().empty() && cells.z_size() != count)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "`%s` has %d numbers in `xy` and %d in `z`; it needs two for every cell, and one or none",
        field, cells.xy_size(), cells.z_size()));
  }
  if (count <= most) return count;
  return absl::InvalidArgumentError(
      absl::StrFormat("`%s` has %d cells, and the limit is %d; split it", field, count, most));
}

absl::StatusOr<int> CountPairs(const char* first_field, const v1::Cells& first,
                               const char* second_field, const v1::Cells& second, int most) {
  if (first.xy_size() != second.xy_size()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("`%s` has %d numbers and `%s` %d; each needs two for every query",
                        first_field, first.xy_size(), second_field, second.xy_size()));
  }
  KEIRO_RETURN_IF_ERROR(CountCells(first_field, first, most).status());
  return CountCells(second_field, second, most);
}

absl::StatusOr<std::vector<grid::Voxel>> ToVoxels(const char* field, const v1::Cells& cells,
                                                  int most) {
  KEIRO_RETURN_IF_ERROR(CheckRange(field, cells.xy_size() / 2, 0, most));
  KEIRO_ASSIGN_OR_RETURN(count, CountCells(field, cells, most));
  std::vector<grid::Voxel> voxels(count);
  for (int i = 0; i < count; ++i) voxels[i] = CellAt(cells, i);
  return voxels;
}

void ToMessage(grid::Voxel cell, v1::Cell& message) {
  message.set_x(cell.x);
  message.set_y(cell.y);
  message.set_z(cell.z);
}

void ToMessage(const grid::Rectangle& area, v1::Rectangle& message) {
  ToMessage({area.origin.x, area.origin.y, area.floor}, *message.mutable_origin());
  message.set_width(area.extent.width);
  message.set_height(area.extent.height);
  if (area.depth != 1) message.set_depth(area.depth);
}

void ToMessage(const grid::Box& box, v1::Rectangle& message) {
  const grid::Voxel size = box.size();
  ToMessage(grid::Rectangle{{box.least.x, box.least.y}, {size.x, size.y}, box.least.z, size.z},
            message);
}

void ToMessage(const grid::Shape& shape, std::span<const grid::Cell> cells, v1::Cells& message) {
  const int count = static_cast<int>(2 * cells.size());
  message.mutable_xy()->Reserve(count);
  int32_t* xy = message.mutable_xy()->AddNAlreadyReserved(count);
  const bool floors = shape.depth() > 1;
  for (const grid::Cell cell : cells) {
    const grid::Voxel voxel = shape.VoxelOf(cell);
    *xy++ = voxel.x;
    *xy++ = voxel.y;
    if (floors) message.add_z(voxel.z);
  }
}

}  // namespace keiro::rpc

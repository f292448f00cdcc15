#include "keiro/cell.h"

#include <algorithm>

namespace keiro {

v1::Cell ToProto(Cell cell) {
  v1::Cell proto;
  proto.set_x(cell.x);
  proto.set_y(cell.y);
  proto.set_z(cell.z);
  return proto;
}

v1::Rectangle ToProto(Rectangle area) {
  v1::Rectangle proto;
  *proto.mutable_origin() = ToProto(Cell{area.x, area.y, area.z});
  proto.set_width(area.width);
  proto.set_height(area.height);
  return proto;
}

Cell FromProto(const v1::Cell& cell) { return {cell.x(), cell.y(), cell.z()}; }

std::vector<Cell> FromProto(const v1::Cells& packed) {
  const auto& xy = packed.xy();
  std::vector<Cell> cells;
  cells.reserve(xy.size() / 2);
  for (int i = 0; i + 1 < xy.size(); i += 2) cells.push_back({xy[i], xy[i + 1]});
  return cells;
}

absl::Status Pack(Cell cell, v1::Cells& packed) {
  if (cell.z != 0)
    return absl::InvalidArgumentError("batches and moves take only cells on floor 0");
  packed.add_xy(cell.x);
  packed.add_xy(cell.y);
  return absl::OkStatus();
}

std::vector<Cell> Waypoints(const v1::Path& path) { return FromProto(path.waypoints()); }

Cell StepTowards(Cell from, Cell to) {
  return {from.x + std::clamp(to.x - from.x, -1, 1), from.y + std::clamp(to.y - from.y, -1, 1),
          to.z};
}

}  // namespace keiro

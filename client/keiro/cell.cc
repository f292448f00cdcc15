#include "keiro/cell.h"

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
  if (area.depth != 1) proto.set_depth(area.depth);
  return proto;
}

v1::Goals ToProto(const Goals& goals) {
  v1::Goals proto;
  for (const Cell cell : goals.cells) *proto.add_cells() = ToProto(cell);
  for (const Rectangle area : goals.areas) *proto.add_areas() = ToProto(area);
  return proto;
}

Cell FromProto(const v1::Cell& cell) { return {cell.x(), cell.y(), cell.z()}; }

Rectangle FromProto(const v1::Rectangle& area) {
  return {.x = area.origin().x(),
          .y = area.origin().y(),
          .width = area.has_width() ? area.width() : 1,
          .height = area.has_height() ? area.height() : 1,
          .z = area.origin().z(),
          .depth = area.has_depth() ? area.depth() : 1};
}

std::vector<Cell> FromProto(const v1::Cells& packed) {
  const int count = packed.xy_size() / 2;
  std::vector<Cell> cells;
  cells.reserve(count);
  for (int i = 0; i < count; ++i) cells.push_back(CellAt(packed, i));
  return cells;
}

void Pack(Cell cell, v1::Cells& packed) {
  if (cell.z != 0 || !packed.z().empty()) {
    packed.mutable_z()->Resize(packed.xy_size() / 2, 0);
    packed.add_z(cell.z);
  }
  packed.add_xy(cell.x);
  packed.add_xy(cell.y);
}

void Pack(absl::Span<const Cell> cells, v1::Cells& packed) {
  for (const Cell cell : cells) Pack(cell, packed);
}

std::vector<Cell> Waypoints(const v1::Path& path) { return FromProto(path.waypoints()); }

}  // namespace keiro

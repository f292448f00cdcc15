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
  return proto;
}

std::vector<Cell> Waypoints(const v1::Path& path) {
  const auto& xy = path.waypoints().xy();
  std::vector<Cell> cells;
  cells.reserve(xy.size() / 2);
  for (int i = 0; i + 1 < xy.size(); i += 2) cells.push_back({xy[i], xy[i + 1]});
  return cells;
}

}  // namespace keiro

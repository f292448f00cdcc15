#include "keiro/frame.h"

#include <algorithm>

namespace keiro {

v1::Frame MakeFrame(Point origin, Point column, Point row) {
  const auto write = [](Point point, v1::Vector& vector) {
    vector.set_x(point.x);
    vector.set_y(point.y);
  };
  v1::Frame frame;
  write(origin, *frame.mutable_origin());
  write(column, *frame.mutable_column());
  write(row, *frame.mutable_row());
  return frame;
}

Frame::Frame(const v1::Map& map, uint32_t size)
    : frame_(map.has_frame() ? map.frame() : MakeFrame({0, 0}, {1, 0}, {0, 1})),
      width_(map.width()),
      height_(map.height()),
      size_(size) {}

Cell Frame::ToCell(Point point) const {
  const auto along = [&](double at, double cells) {
    const bool on_map = at >= 0 && at < cells;  // Written so that NaN is not.
    return on_map
               ? static_cast<int32_t>(std::max(0.0, std::min(at - (size_ - 1) / 2, cells - size_)))
               : -1;
  };
  const v1::Vector& column = frame_.column();
  const v1::Vector& row = frame_.row();
  const double x = point.x - frame_.origin().x();
  const double y = point.y - frame_.origin().y();
  const double area = column.x() * row.y() - column.y() * row.x();
  return {along((x * row.y() - y * row.x()) / area, width_),
          along((column.x() * y - column.y() * x) / area, height_), point.floor};
}

Point Frame::ToPoint(Cell position) const {
  const double x = position.x + size_ / 2;
  const double y = position.y + size_ / 2;
  return {frame_.origin().x() + x * frame_.column().x() + y * frame_.row().x(),
          frame_.origin().y() + x * frame_.column().y() + y * frame_.row().y(), position.z};
}

std::vector<Point> Frame::ToPoints(const v1::Path& path) const {
  std::vector<Point> points;
  for (const Cell cell : Waypoints(path)) points.push_back(ToPoint(cell));
  return points;
}

std::vector<Point> Points(const v1::Path& path) {
  const v1::Points& packed = path.points();
  std::vector<Point> points(packed.xy_size() / 2);
  for (int i = 0; i < packed.xy_size() / 2; ++i) {
    points[i] = {packed.xy(2 * i), packed.xy(2 * i + 1),
                 i < packed.floors_size() ? packed.floors(i) : 0};
  }
  return points;
}

v1::Point ToPointProto(Point point) {
  v1::Point proto;
  proto.set_x(point.x);
  proto.set_y(point.y);
  proto.set_floor(point.floor);
  return proto;
}

void PackPoint(Point point, v1::Points& packed) {
  if (point.floor != 0 || !packed.floors().empty()) {
    packed.mutable_floors()->Resize(packed.xy_size() / 2, 0);
    packed.add_floors(point.floor);
  }
  packed.add_xy(point.x);
  packed.add_xy(point.y);
}

}  // namespace keiro

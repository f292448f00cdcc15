#include "server/rpc/frame_messages.h"

#include <algorithm>

#include "absl/strings/str_format.h"

namespace keiro::rpc {

absl::StatusOr<grid::Frame> FromMessage(const v1::Frame& message) {
  const auto read = [](const v1::Vector& vector) { return grid::Vector{vector.x(), vector.y()}; };
  return grid::Frame::Create(read(message.origin()), read(message.column()), read(message.row()));
}

void ToMessage(const grid::Frame& frame, v1::Frame& message) {
  const auto write = [](grid::Vector vector, v1::Vector& field) {
    field.set_x(vector.x);
    field.set_y(vector.y);
  };
  write(frame.origin(), *message.mutable_origin());
  write(frame.column(), *message.mutable_column());
  write(frame.row(), *message.mutable_row());
}

grid::Voxel Placement::ToCell(grid::Vector point, int floor) const {
  const auto along = [&](double at, int cells) {
    const bool on_map = at >= 0 && at < cells;  // Written so that NaN is not.
    return on_map ? std::max(0, std::min(static_cast<int>(at - (size_ - 1) / 2.0), cells - size_))
                  : -1;
  };
  const grid::Vector at = frame_.ToCells(point);
  return {along(at.x, shape_.floor().width), along(at.y, shape_.floor().height), floor};
}

absl::StatusOr<v1::Cells> Placement::ToCells(const char* field, const v1::Points& points) const {
  const int count = points.xy_size() / 2;
  if (points.xy_size() % 2 != 0 || (!points.floors().empty() && points.floors_size() != count)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "`%s` has %d numbers in `xy` and %d in `floors`; it needs two for every point, and one or "
        "none",
        field, points.xy_size(), points.floors_size()));
  }
  v1::Cells cells;
  for (int i = 0; i < count; ++i) {
    const grid::Voxel cell = ToCell({points.xy(2 * i), points.xy(2 * i + 1)}, 0);
    cells.add_xy(cell.x);
    cells.add_xy(cell.y);
  }
  *cells.mutable_z() = points.floors();
  return cells;
}

void Placement::ToPoints(v1::Path& path) const {
  if (!path.has_waypoints()) return;
  const auto& cells = path.waypoints().xy();
  v1::Points& points = *path.mutable_points();
  points.mutable_xy()->Reserve(cells.size());
  for (int i = 0; i < cells.size(); i += 2) {
    const grid::Vector centre =
        frame_.ToWorld({cells[i] + size_ / 2.0, cells[i + 1] + size_ / 2.0});
    points.add_xy(centre.x);
    points.add_xy(centre.y);
  }
  points.mutable_floors()->Swap(path.mutable_waypoints()->mutable_z());
  path.clear_waypoints();
}

}  // namespace keiro::rpc

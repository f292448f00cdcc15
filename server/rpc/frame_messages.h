// Frames and points, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include "absl/status/statusor.h"
#include "keiro/v1/path_service.pb.h"
#include "server/grid/frame.h"
#include "server/grid/map.h"

namespace keiro::rpc {

absl::StatusOr<grid::Frame> FromMessage(const v1::Frame& message);
void ToMessage(const grid::Frame& frame, v1::Frame& message);

// Turns points into the positions of a unit of some size on a map, and back, as v1::Point says.
class Placement {
 public:
  Placement(const grid::Map& map, int size)
      : frame_(map.frame().value_or(grid::Frame())), shape_(map.shape()), size_(size) {}

  // A point that is off the map gives a cell that is.
  grid::Voxel ToCell(const v1::Point& point) const {
    return ToCell({point.x(), point.y()}, point.floor());
  }
  absl::StatusOr<v1::Cells> ToCells(const char* field, const v1::Points& points) const;

  // Puts a path's `points` in place of its `waypoints`.
  void ToPoints(v1::Path& path) const;

 private:
  grid::Voxel ToCell(grid::Vector point, int floor) const;

  grid::Frame frame_;
  grid::Shape shape_;
  int size_;
};

}  // namespace keiro::rpc

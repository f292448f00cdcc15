// Places in a game's own world, and the cells that they stand for.
#pragma once

#include <cstdint>
#include <vector>

#include "keiro/cell.h"
#include "keiro/v1/map_service.pb.h"

namespace keiro {

// In the game's units, on one of the map's floors.
struct Point {
  double x = 0;
  double y = 0;
  int32_t floor = 0;

  bool operator==(const Point&) const = default;
};

// The frame whose top left cell begins at `origin`, with cells whose sides are `column` and `row`:
// MakeFrame({-64, 0}, {16, 0}, {0, 16}).
v1::Frame MakeFrame(Point origin, Point column, Point row);

// Converts both ways, as the server does, for the calls that speak only of cells. A point is the
// centre of a unit's body, which covers `size` cells a side.
class Frame {
 public:
  // A map without a frame has cells of side 1, from 0,0.
  explicit Frame(const v1::Map& map, uint32_t size = 1);

  // The position on the map that brings the unit's centre nearest to `point`. If no cell holds the
  // point, one that is off the map.
  Cell ToCell(Point point) const;
  Point ToPoint(Cell position) const;
  // The waypoints of a path that was asked for in cells, such as a session's.
  std::vector<Point> ToPoints(const v1::Path& path) const;

 private:
  v1::Frame frame_;
  double width_;
  double height_;
  double size_;
};

// The waypoints of a path that was asked for in points.
std::vector<Point> Points(const v1::Path& path);

// As ToProto and Pack, named apart so that `{1, 2}` still means a cell there.
v1::Point ToPointProto(Point point);
void PackPoint(Point point, v1::Points& packed);

}  // namespace keiro

#include "client/check/sight.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace keiro::check {
namespace {

// Whether the line from (0, 0) through (du, dv) touches the square of side 1 centred on (u, v).
bool TouchesSquare(int64_t du, int64_t dv, int64_t u, int64_t v) {
  return 2 * std::abs(du * v - dv * u) <= std::abs(du) + std::abs(dv);
}

}  // namespace

// By the separating axis theorem, a segment touches a cube within the box that it spans exactly
// when it does so as seen along each of the three axes.
std::vector<Point> CellsTouched(Point from, Point to) {
  const Point d = to - from;
  std::vector<Point> cells;
  Box::Spanning(from, to).ForEach([&](Point cell) {
    const Point c = cell - from;
    if (TouchesSquare(d.x, d.y, c.x, c.y) && TouchesSquare(d.x, d.z, c.x, c.z) &&
        TouchesSquare(d.y, d.z, c.y, c.z)) {
      cells.push_back(cell);
    }
  });
  return cells;
}

bool InSight(const PlainGrid& grid, Point from, Point to, std::optional<Box> ignored) {
  if (from.z != to.z && !grid.AmongVoxels()) return false;
  return std::ranges::all_of(CellsTouched(from, to), [&](Point cell) {
    return grid.IsOpen(cell) || (ignored && ignored->Contains(cell));
  });
}

}  // namespace keiro::check

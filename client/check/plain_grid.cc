#include "client/check/plain_grid.h"

#include <algorithm>
#include <cmath>

#include "client/check/movement.h"

namespace keiro::check {

Box PlainGrid::BodyAt(Point position) const {
  if (flies) return {position, size, size, size};
  return {position, size, size, walking ? walking->height : 1};
}

int64_t PlainGrid::SquaredDistance(const Box& a, const Box& b) const {
  const Point from = a.NearestTo(b.origin);
  const Point gap = b.NearestTo(from) - from;
  const int64_t dx = gap.x;
  const int64_t dy = gap.y;
  const int64_t dz = gap.z * int64_t{AmongVoxels() ? 1 : 1 << 17};
  return dx * dx + dy * dy + dz * dz;
}

double PlainGrid::StepCost(Point from, Point to) const {
  return Movement(*this).StepCost(from, to);
}

std::vector<double> PlainGrid::CostsFrom(Point start) const {
  return Movement(*this).CostsFrom(start);
}

double PlainGrid::WalkCost(const std::vector<Point>& waypoints) const {
  return Movement(*this).WalkCost(waypoints);
}

bool SameCost(double a, double b) { return a == b || std::abs(a - b) <= 1e-6 * std::min(a, b); }

}  // namespace keiro::check

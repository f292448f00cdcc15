#include "client/check/goals.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "client/check/movement.h"
#include "client/check/sight.h"

namespace keiro::check {

Goals::Goals(const PlainGrid& grid, const std::vector<Box>& boxes, const Terms& terms)
    : grid_(grid), within_(terms.within), flee_(terms.flee), sight_(terms.sight) {
  for (const Box& box : boxes) boxes_.push_back(box.Intersection(grid.Bounds()));
  if (!terms.see_through.empty()) {
    grid_.weights.assign(terms.see_through.begin(), terms.see_through.end());
  }
}

int64_t Goals::SquaredDistance(Point position, const Box& goal) const {
  return grid_.SquaredDistance(within_ || flee_ ? grid_.BodyAt(position) : Box{position}, goal);
}

bool Goals::Sees(Point position, const Box& goal) const {
  return grid_.BodyAt(position).PartNearestTo(goal).Any(
      [&](Point eye) { return InSight(grid_, eye, goal.NearestTo(eye), goal); });
}

bool Goals::AreMetAt(Point position) const {
  const auto distance = [&](const Box& goal) { return std::sqrt(SquaredDistance(position, goal)); };
  if (flee_) {
    return std::ranges::all_of(boxes_, [&](const Box& goal) { return distance(goal) >= *flee_; });
  }
  return std::ranges::any_of(boxes_, [&](const Box& goal) {
    if (!within_) return goal.Contains(position);
    return distance(goal) <= *within_ && (!sight_ || Sees(position, goal));
  });
}

std::vector<Point> Goals::Among(std::vector<Point> positions) const {
  std::erase_if(positions, [&](Point p) { return !AreMetAt(p); });
  return positions;
}

int64_t Goals::Remoteness(Point position) const {
  int64_t least = std::numeric_limits<int64_t>::max();
  for (const Box& goal : boxes_) least = std::min(least, SquaredDistance(position, goal));
  return flee_ ? -least : least;
}

std::vector<double> CostsToGoals(PlainGrid grid, const std::vector<Box>& boxes,
                                 const Terms& terms) {
  grid.avoided.insert(grid.avoided.end(), terms.avoid.begin(), terms.avoid.end());
  const Movement movement(grid);
  return movement.CostsTo(Goals(grid, boxes, terms).Among(movement.Positions()));
}

}  // namespace keiro::check

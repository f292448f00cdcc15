#include "client/check/goals.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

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

bool Goals::Meets(Point position, const Box& goal) const {
  if (!within_ && !flee_) return goal.Contains(position);
  const double distance = std::sqrt(SquaredDistance(position, goal));
  return flee_ ? distance >= *flee_
               : distance <= within_.value_or(0) && (!sight_ || Sees(position, goal));
}

bool Goals::AreMetAt(Point position) const {
  const auto is_met = [&](const Box& goal) { return Meets(position, goal); };
  return flee_ ? std::ranges::all_of(boxes_, is_met) : std::ranges::any_of(boxes_, is_met);
}

size_t Goals::Winner(Point position) const {
  const auto rank = [&](const Box& goal) {
    return std::pair(!flee_ && !Meets(position, goal), SquaredDistance(position, goal));
  };
  return std::ranges::min_element(boxes_, {}, rank) - boxes_.begin();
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

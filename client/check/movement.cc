#include "client/check/movement.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <numbers>
#include <queue>
#include <unordered_map>
#include <utility>

#include "client/check/sight.h"

namespace keiro::check {
namespace {

double BodyWeight(const PlainGrid& grid, Point position) {
  const Box body = grid.BodyAt(position);
  if (!body.All([&](Point cell) { return grid.IsOpen(cell); })) return 0;
  if (std::ranges::any_of(grid.avoided, [&](const Box& box) { return box.Overlaps(body); })) {
    return 0;
  }
  double weight = 0;
  body.ForEach([&](Point cell) { weight = std::max(weight, grid.weights[grid.IndexOf(cell)]); });
  return weight;
}

// The length of the shortest way with 26 moves.
inline double Length(const Point& d) {
  const int most = std::max({std::abs(d.x), std::abs(d.y), std::abs(d.z)});
  const int least = std::min({std::abs(d.x), std::abs(d.y), std::abs(d.z)});
  const int middle = std::abs(d.x) + std::abs(d.y) + std::abs(d.z) - most - least;
  return least * std::numbers::sqrt3 + (middle - least) * std::numbers::sqrt2 + (most - middle);
}

// The most floors that one step can change.
int FloorsInAStep(const PlainGrid& grid) {
  if (grid.Walks()) return std::max(grid.walking->step_up, grid.walking->drop);
  return grid.flies ? 1 : 0;
}

}  // namespace

Movement::Movement(const PlainGrid& grid) : grid_(grid) {
  if (grid.BodyAt({}).last() == Point{} && grid.avoided.empty()) return;
  grid.Bounds().ForEach([&](Point p) { body_weights_.push_back(BodyWeight(grid, p)); });
}

bool Movement::FitsThroughout(const Point& a, const Point& b) const {
  return Box::Spanning(a, b).All([&](Point p) { return Fits(p); });
}

bool Movement::HasGround(const Point& p) const {
  const Box beneath = {{p.x, p.y, p.z - 1}, grid_.size, grid_.size};
  return beneath.Any([&](Point cell) { return !grid_.IsOpen(cell); });
}

std::vector<Point> Movement::Positions() const {
  std::vector<Point> positions;
  grid_.Bounds().ForEach([&](Point p) {
    if (Stands(p)) positions.push_back(p);
  });
  return positions;
}

std::optional<Point> Movement::Nearest(Point cell) const {
  const std::vector<Point> positions = Positions();
  if (positions.empty()) return std::nullopt;
  return *std::ranges::min_element(positions, {},
                                   [&](Point p) { return grid_.SquaredDistance({cell}, {p}); });
}

// Whether straight steps, in some order, lead to a neighbour.
bool Movement::GoesRound(const Point& from, const Point& to) const {
  const auto leads = [&](Point next) { return next != from && Fits(next) && GoesRound(next, to); };
  return from == to || leads({to.x, from.y, from.z}) || leads({from.x, to.y, from.z}) ||
         leads({from.x, from.y, to.z});
}

// Whether the moves and the corner rule let the body pass between two neighbours where it fits.
inline bool Movement::Crosses(const Point& from, const Point& to) const {
  const Point d = to - from;
  if (std::abs(d.x) + std::abs(d.y) + std::abs(d.z) == 1) return true;
  if (!grid_.diagonals) return false;
  if (d.z == 0) {
    const int sides = (Fits({from.x, to.y, to.z}) ? 1 : 0) + (Fits({to.x, from.y, to.z}) ? 1 : 0);
    return sides >= grid_.open_sides;
  }
  if (grid_.open_sides == 2) return FitsThroughout(from, to);
  return grid_.open_sides == 0 || GoesRound(from, to);
}

// A walker crosses to the next column on the higher of the two floors.
bool Movement::WalkerSteps(const Point& from, const Point& to) const {
  if (from.x == to.x && from.y == to.y) return false;
  if (to.z - from.z > grid_.walking->step_up || from.z - to.z > grid_.walking->drop) return false;
  const Point above_from = {from.x, from.y, std::max(from.z, to.z)};
  const Point above_to = {to.x, to.y, above_from.z};
  return FitsThroughout(from, above_from) && FitsThroughout(above_to, to) &&
         Crosses(above_from, above_to);
}

// A step between two positions where the unit stands, which are no more than a step apart.
inline double Movement::NeighbourCost(const Point& from, const Point& to) const {
  const bool allowed = grid_.Walks() ? WalkerSteps(from, to) : Crosses(from, to);
  return allowed ? Length(to - from) * WeightAt(to) : kNoPath;
}

double Movement::StepCost(Point from, Point to) const {
  if (!Stands(to) || !Stands(from) || from == to) return kNoPath;
  const Point d = to - from;
  if (std::abs(d.x) > 1 || std::abs(d.y) > 1 || std::abs(d.z) > FloorsInAStep(grid_)) {
    return kNoPath;
  }
  return NeighbourCost(from, to);
}

double Movement::LinkCost(std::string_view id, Point from, Point to) const {
  if (!Stands(from) || !Stands(to)) return kNoPath;
  for (const Link& link : grid_.links) {
    if (link.id == id && link.from == from && link.to == to) return link.cost;
  }
  return kNoPath;
}

double Movement::LineCost(Point from, Point to) const {
  if (!Stands(from) || !Stands(to)) return kNoPath;
  if (const double cost = StepCost(from, to); cost != kNoPath) return cost;
  const Point d = to - from;
  const int steps = std::max({std::abs(d.x), std::abs(d.y), std::abs(d.z)});
  if (steps == 0) return 0;
  if (d.x % steps != 0 || d.y % steps != 0 || d.z % steps != 0) return kNoPath;
  const Point step = {d.x / steps, d.y / steps, d.z / steps};
  double cost = 0;
  for (Point at = from; at != to; at = at + step) cost += StepCost(at, at + step);
  return cost;
}

double Movement::ShortcutCost(Point from, Point to) const {
  if (!Stands(from) || !Stands(to) || (from.z != to.z && !grid_.flies)) return kNoPath;
  double weight = 0;
  for (const Point p : CellsTouched(from, to)) {
    if (!Stands(p)) return kNoPath;
    weight = std::max(weight, WeightAt(p));
  }
  const Point d = to - from;
  return std::hypot(d.x, d.y, d.z) * weight;
}

double Movement::WalkCost(const std::vector<Point>& waypoints) const {
  if (waypoints.empty()) return kNoPath;
  double cost = 0;
  Point at = waypoints.front();
  for (const Point next : waypoints) cost += LineCost(std::exchange(at, next), next);
  return cost;
}

std::vector<double> Movement::Spread(const std::vector<Point>& sources, bool forward) const {
  struct Entry {
    double cost;
    int index;
    bool operator>(const Entry& other) const { return cost > other.cost; }
  };
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<double> costs(grid_.weights.size(), kNoPath);
  const auto offer = [&](Point p, double cost) {
    if (cost == kNoPath || cost >= costs[grid_.IndexOf(p)]) return;
    costs[grid_.IndexOf(p)] = cost;
    open.push({cost, grid_.IndexOf(p)});
  };
  for (const Point source : sources) offer(source, 0);

  std::unordered_multimap<int, const Link*> entered;  // By the cell where the search comes to each.
  for (const Link& link : grid_.links)
    entered.emplace(grid_.IndexOf(forward ? link.from : link.to), &link);

  const int floors = FloorsInAStep(grid_);
  while (!open.empty()) {
    const double cost = open.top().cost;
    const Point at = grid_.PointAt(open.top().index);
    open.pop();
    if (cost > costs[grid_.IndexOf(at)] || !Stands(at)) continue;
    const Box around = {at - Point{1, 1, floors}, 3, 3, 2 * floors + 1};
    around.ForEach([&](Point next) {
      if (!Stands(next) || costs[grid_.IndexOf(next)] <= cost) return;
      offer(next, cost + NeighbourCost(forward ? at : next, forward ? next : at));
    });
    for (auto [entry, end] = entered.equal_range(grid_.IndexOf(at)); entry != end; ++entry) {
      const Link& link = *entry->second;
      offer(forward ? link.to : link.from, cost + LinkCost(link.id, link.from, link.to));
    }
  }
  return costs;
}

}  // namespace keiro::check

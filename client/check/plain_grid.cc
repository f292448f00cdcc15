#include "client/check/plain_grid.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <numbers>
#include <queue>
#include <utility>

namespace keiro::check {

double PlainGrid::StepCost(Point from, Point to) const {
  if (!IsOpen(from) || !IsOpen(to) || from == to) return kNoPath;
  if (from.x == to.x || from.y == to.y) return weights[IndexOf(to)];
  const int sides = (IsOpen({from.x, to.y}) ? 1 : 0) + (IsOpen({to.x, from.y}) ? 1 : 0);
  return diagonals && sides >= open_sides ? std::numbers::sqrt2 * weights[IndexOf(to)] : kNoPath;
}

std::vector<double> PlainGrid::CostsFrom(Point start) const {
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<double> costs(weights.size(), kNoPath);
  costs[IndexOf(start)] = 0;
  open.emplace(0, IndexOf(start));
  while (!open.empty()) {
    const auto [cost, index] = open.top();
    open.pop();
    if (cost > costs[index]) continue;
    const Point from = {index % width, index / width};
    for (int y = from.y - 1; y <= from.y + 1; ++y) {
      for (int x = from.x - 1; x <= from.x + 1; ++x) {
        const double total = cost + StepCost(from, {x, y});
        if (total == kNoPath || total >= costs[IndexOf({x, y})]) continue;
        costs[IndexOf({x, y})] = total;
        open.emplace(total, IndexOf({x, y}));
      }
    }
  }
  return costs;
}

double PlainGrid::WalkCost(const std::vector<Point>& waypoints) const {
  if (waypoints.empty() || !IsOpen(waypoints.front())) return kNoPath;
  double cost = 0;
  Point at = waypoints.front();
  for (const Point next : waypoints) {
    const int dx = next.x - at.x;
    const int dy = next.y - at.y;
    if (dx != 0 && dy != 0 && std::abs(dx) != std::abs(dy)) return kNoPath;
    while (at != next) {
      const Point ahead = {at.x + std::clamp(dx, -1, 1), at.y + std::clamp(dy, -1, 1)};
      cost += StepCost(std::exchange(at, ahead), ahead);
    }
  }
  return cost;
}

bool SameCost(double a, double b) { return a == b || std::abs(a - b) <= 1e-6 * std::min(a, b); }

}  // namespace keiro::check

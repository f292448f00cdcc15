#include "client/load/trips.h"

#include <algorithm>

#include "absl/random/distributions.h"

namespace keiro::load {

Trips::Trips(const check::PlainGrid& grid, int range) : grid_(grid), range_(range) {
  for (int i = 0; i < std::ssize(grid.weights); ++i) {
    if (grid.weights[i] > 0) open_.push_back(i);
  }
}

Cell Trips::AnyCell(Random& random) const {
  const int index = open_[absl::Uniform<size_t>(random, 0, open_.size())];
  return {index % grid_.width, index / grid_.width};
}

Cell Trips::GoalFrom(Cell start, Random& random) const {
  if (range_ == 0) return AnyCell(random);
  const auto near = [&](int at, int size) {
    return absl::Uniform(random, std::max(0, at - range_), std::min(size, at + range_ + 1));
  };
  for (int tries = 0; tries < 100; ++tries) {
    const Cell goal = {near(start.x, grid_.width), near(start.y, grid_.height)};
    if (goal != start && grid_.IsOpen({goal.x, goal.y})) return goal;
  }
  return start;
}

Query Trips::AnyTrip(Random& random) const {
  const Cell start = AnyCell(random);
  return {start, GoalFrom(start, random)};
}

}  // namespace keiro::load

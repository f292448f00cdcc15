#include "client/load/trips.h"

#include <algorithm>

namespace keiro::load {

Trips::Trips(const Level& level, int size, int range) : level_(level), size_(size), range_(range) {
  bool in_run = false;
  level.Bounds().ForEach([&](check::Point p) {
    const Cell cell = {p.x, p.y, p.z};
    const bool fits = level.Fits(cell, size);
    if (fits && (!in_run || p.x == 0)) runs_.push_back({cell, positions_});
    if (fits) ++positions_;
    in_run = fits;
  });
}

Cell Trips::AnyCell(Random& random) const {
  const int index = Between(random, 0, positions_ - 1);
  const auto [first, before] = *--std::ranges::upper_bound(runs_, index, {}, &Run::before);
  return {first.x + index - before, first.y, first.z};
}

Cell Trips::GoalFrom(Cell start, Random& random) const {
  if (range_ == 0) return AnyCell(random);
  const auto near = [&](int at, int side) {
    return Between(random, std::max(0, at - range_), std::min(side - 1, at + range_));
  };
  for (int tries = 0; tries < 100; ++tries) {
    const Cell goal = {near(start.x, level_.width()), near(start.y, level_.height()), start.z};
    if (goal != start && level_.Fits(goal, size_)) return goal;
  }
  return start;
}

Query Trips::AnyTrip(Random& random) const {
  const Cell start = AnyCell(random);
  return {start, GoalFrom(start, random)};
}

}  // namespace keiro::load

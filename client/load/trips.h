#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "client/check/plain_grid.h"
#include "keiro/client.h"

namespace keiro::load {

using Random = std::mt19937_64;

// Picks trips between the open cells of a map. Immutable, so threads may share it.
class Trips {
 public:
  // `grid` must have an open cell, and outlive this. A goal is at most `range` columns and rows
  // from its start, or anywhere if that is 0.
  Trips(const check::PlainGrid& grid, int range);

  Cell AnyCell(Random& random) const;

  // `start` itself, if it seems to have no other open cell in range.
  Cell GoalFrom(Cell start, Random& random) const;

  Query AnyTrip(Random& random) const;

 private:
  const check::PlainGrid& grid_;
  int range_;
  std::vector<int> open_;  // Indexes into the grid.
};

}  // namespace keiro::load

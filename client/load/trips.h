#pragma once

#include <cstdint>
#include <vector>

#include "client/load/level.h"
#include "client/load/random.h"
#include "keiro/client.h"

namespace keiro::load {

// Picks trips between the positions of a level where a unit fits. Immutable, so threads may share
// it.
class Trips {
 public:
  // `level` must outlive this. A goal is on its start's floor and at most `range` columns and rows
  // from it, or anywhere if that is 0.
  Trips(const Level& level, int size, int range);

  int size() const { return size_; }

  // Whether it fits nowhere, in which case the rest must not be called.
  bool empty() const { return runs_.empty(); }

  Cell AnyCell(Random& random) const;

  // `start` itself, if it seems to have no other position in range.
  Cell GoalFrom(Cell start, Random& random) const;

  Query AnyTrip(Random& random) const;

 private:
  // Positions side by side.
  struct Run {
    Cell first;
    int before;  // How many positions the earlier runs hold.
  };

  const Level& level_;
  int size_;
  int range_;
  std::vector<Run> runs_;
  int positions_ = 0;
};

}  // namespace keiro::load

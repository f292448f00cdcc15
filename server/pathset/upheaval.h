#pragma once

#include <deque>

#include "server/grid/board.h"
#include "server/grid/difference.h"
#include "server/search/destination.h"
#include "server/search/estimate.h"

namespace keiro::pathset {

// What has changed since an earlier version of a map, ready to be tried against many errands.
class Upheaval {
 public:
  // `board` must outlive it.
  Upheaval(const grid::Map& before, const grid::Board& board);

  const grid::Shape& shape() const { return ways_.shape(); }
  const grid::Rules& rules() const { return ways_.rules(); }
  const grid::Difference& difference() const { return difference_; }

  // False only if no path from `start` into `aim` that makes a cheaper move can cost less than
  // `cost`.
  bool MayBeat(grid::Voxel start, const grid::Box& aim, grid::Cost cost) const;

 private:
  // A box of cheaper moves.
  struct Gain {
    Gain(const grid::Ways& ways, const grid::Box& box);

    search::Destination place;
    search::Estimate to;
    search::Estimate from;
  };

  const grid::Ways& ways_;
  grid::Difference difference_;
  std::deque<Gain> gains_;  // They refer to themselves, so must not move.
};

}  // namespace keiro::pathset

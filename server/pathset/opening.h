// Whether cells that have just opened can shorten a trip, decided without a search.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "server/pathset/ground.h"
#include "server/search/flood.h"

namespace keiro::pathset {

// Whether an open cell shortens the way between any two of its neighbours, within the nine cells.
// One that does not, such as a niche in a flat wall, shortens no trip but those that end on it.
bool MakesShortcut(grid::StepRule rule, grid::Directions open_neighbours);

// Some cells that opened close together, with lower bounds on any path that gains by them. Each
// bound is tighter and dearer than the one before.
class Opening {
 public:
  Opening(const Ground& ground, std::span<const grid::Cell> cells);

  grid::Cost FreeBound(grid::Cell start, grid::Cell goal) const {
    return FreeLengthTo(start) + FreeLengthTo(goal) - slack_;
  }

  grid::Cost LandmarkBound(grid::Cell start, grid::Cell goal) const {
    return LandmarkLengthTo(start) + LandmarkLengthTo(goal) - slack_;
  }

  // Makes FloodedBound ready, at the price of a flood of the whole map into `costs`.
  void Flood(search::FlatCosts& costs) const;

  grid::Cost FloodedBound(const search::FlatCosts& costs, grid::Cell start, grid::Cell goal) const;

 private:
  grid::Cost FreeLengthTo(grid::Cell cell) const {
    const grid::Cell nearest = {std::clamp(cell.x, least_.x, most_.x),
                                std::clamp(cell.y, least_.y, most_.y)};
    return FreeLength(ground_.rule(), cell - nearest);
  }
  grid::Cost LandmarkLengthTo(grid::Cell cell) const;

  const Ground& ground_;
  std::span<const grid::Cell> cells_;
  grid::Cost slack_;  // A new diagonal may pass beside an opened cell, rather than through it.
  grid::Cell least_;  // The corners of the rectangle round the cells.
  grid::Cell most_;

  // A covered cell whose cost in a cost map lies outside its range is at least that far away.
  struct Range {
    grid::Cost low;
    grid::Cost high;
  };
  std::vector<Range> ranges_;
};

}  // namespace keiro::pathset

// Whether cells that have just opened can shorten a trip, decided without a search.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "server/grid/board.h"
#include "server/presearch/landmarks.h"
#include "server/route/view.h"
#include "server/search/flood.h"

namespace keiro::pathset {

// Whether an open cell shortens the way between any two of its neighbours, within the nine cells.
// One that does not, such as a niche in a flat wall, shortens no trip but those that end on it.
bool MakesShortcut(grid::StepRule rule, grid::Directions open_neighbours);

// The open cells from which a step can leave the part of a view that its landmarks cover. Nothing
// if it has no landmarks, or they are so far behind as to be useless.
std::optional<std::vector<grid::Node>> LandmarkExits(const route::View& view);

// Some cells that opened close together, with lower bounds on any path that gains by them.
class Opening {
 public:
  // `exits` are the view's LandmarkExits.
  Opening(const route::View& view, std::span<const grid::Cell> cells,
          const std::optional<std::vector<grid::Node>>& exits);

  // Holds whatever else is open.
  grid::Cost FreeBound(grid::Cell start, grid::Cell goal) const {
    return FreeLengthTo(start) + FreeLengthTo(goal) - slack_;
  }

  // Much tighter, and holds on the view.
  grid::Cost LandmarkBound(grid::Cell start, grid::Cell goal) const {
    return LandmarkLengthTo(start) + LandmarkLengthTo(goal) - slack_;
  }

  // Makes ExactBound ready, at the price of a flood of the whole map into `costs`.
  void Flood(const grid::Board& board, std::span<const grid::Cell> cells,
             search::FlatCosts& costs) const;

  // The tightest.
  grid::Cost ExactBound(const grid::Board& board, const search::FlatCosts& costs, grid::Cell start,
                        grid::Cell goal) const;

 private:
  grid::Cost FreeLengthTo(grid::Cell cell) const {
    const grid::Cell nearest = {std::clamp(cell.x, least_.x, most_.x),
                                std::clamp(cell.y, least_.y, most_.y)};
    return FreeLength(rule_, cell - nearest);
  }
  grid::Cost LandmarkLengthTo(grid::Cell cell) const;

  grid::StepRule rule_;
  grid::Cost slack_;  // A new diagonal may pass beside an opened cell, rather than through it.
  grid::Cell least_;  // The corners of the rectangle round the cells.
  grid::Cell most_;

  // A covered cell whose cost in a cost map lies outside its range is at least that far away.
  struct Range {
    grid::Cost low;
    grid::Cost high;
  };
  const presearch::Landmarks* landmarks_ = nullptr;
  std::vector<Range> ranges_;
};

}  // namespace keiro::pathset

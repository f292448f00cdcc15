#pragma once

#include <cstdint>
#include <span>

#include "server/grid/bitboard.h"
#include "server/search/space.h"
#include "server/search/tile_search.h"

namespace keiro::route {

// Finds out early that a search's ends are shut in, as by a door that the regions have yet to hear
// of. The search itself would learn that only by covering all that its start can reach.
//
// Now and then it floods back from the ends, with a small share of the effort that the search has
// spent. So a hopeless search takes time in line with the pocket, and any other hardly more than it
// would have.
class Pocket {
 public:
  // For a unit that keeps to floors, from `start` to the open positions `ends`. With none, it never
  // looks. The arguments must outlive it, and `flood` is not the search's own.
  Pocket(const search::Space& space, grid::Node start, std::span<const grid::Node> ends,
         search::TileSearch& flood)
      : space_(space),
        start_(start),
        ends_(ends),
        flood_(flood),
        next_look_(ends.empty() ? INT64_MAX : kFirstLook) {}

  // It has no news until the search's effort has passed this.
  int64_t next_look() const { return next_look_; }

  // Whether there is now known to be no path, given the nodes that the search has reached.
  bool ShutsOut(int64_t effort) { return effort > next_look_ && Look(effort); }

 private:
  static constexpr int64_t kFirstLook = 2048;

  bool Look(int64_t effort);

  search::Space space_;
  grid::Node start_;
  std::span<const grid::Node> ends_;
  search::TileSearch& flood_;
  int64_t next_look_;
};

}  // namespace keiro::route

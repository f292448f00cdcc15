#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/footing.h"
#include "server/search/destination.h"
#include "server/search/space.h"

namespace keiro::search {

// Proves that there is a path, without finding one or minding what it costs.
//
// It fills a tile at a time, as one word, and always goes on from the tile that is nearest the
// destination. It takes only straight steps on one floor, so failing proves nothing.
//
// It keeps its memory from one query to the next. Not thread-safe.
class ReachFlood {
 public:
  // For a unit that keeps to floors, from an open cell. It gives up after `most_tiles`, or if it is
  // interrupted.
  bool Reaches(const Space& space, grid::Cell start, const Destination& destination,
               int64_t most_tiles);

  size_t bytes() const { return offered_.capacity() * sizeof(uint64_t); }

 private:
  struct Waiting {
    Cost bound;
    grid::TileCells cells;
  };

  void Offer(const Space& space, grid::TileCells cells, const Destination& destination);
  uint64_t& OfferedIn(grid::Cell origin);

  int tiles_across_ = 0;
  std::vector<uint64_t> offered_;  // By tile: its cells that are filled or waiting.
  std::vector<grid::Cell> touched_;
  std::vector<Waiting> waiting_;  // A heap.
};

}  // namespace keiro::search

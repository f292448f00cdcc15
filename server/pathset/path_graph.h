#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/grid/board.h"
#include "server/grid/cell.h"
#include "server/pathset/path_count.h"
#include "server/pathset/path_set.h"
#include "server/pathset/reach.h"

namespace keiro::pathset {

// A path set spelled out cell by cell, for questions about all of its paths at once: an acyclic
// graph in which every walk from the start ends at the goal, and is a shortest path.
//
// It takes a byte for each cell of the rectangle round the set. It refers to nothing else.
class PathGraph {
 public:
  struct Census {
    PathCount paths;
    std::vector<grid::Cell> choke_points;  // The cells on every path, from the start to the goal.
  };

  // The reaches must have spread as far as they can, and have met.
  PathGraph(const grid::Board& board, const PathSet& set, const Reach& from_start,
            const Reach& from_goal, grid::Cell start, grid::Cell goal);

  Census TakeCensus() const;

  // The cells on any path, row after row.
  std::vector<grid::Cell> Cells() const;
  size_t cell_count() const { return cell_count_; }

  // `count` different paths, or all if there are fewer, as waypoints. Each keeps off the cells of
  // those before it where it can.
  std::vector<std::vector<grid::Cell>> Alternatives(int count) const;

 private:
  void AddSteps(const grid::Board& board, const Block& block, size_t index, const Reach& from_start,
                const Reach& from_goal);

  size_t IndexOf(grid::Cell cell) const {
    return static_cast<size_t>(cell.y - area_.origin.y) * area_.extent.width +
           (cell.x - area_.origin.x);
  }

  // Walks from the start to the goal, by the direction that `choose(cell, ways)` gives at each
  // cell.
  template <typename Choose>
  std::vector<grid::Cell> Walk(Choose choose) const;

  grid::Cell start_;
  grid::Cell goal_;
  grid::Rectangle area_;
  std::vector<uint8_t> ways_;  // By cell: the directions of the steps that leave it.
  size_t cell_count_ = 1;      // The goal has no way on.
};

}  // namespace keiro::pathset

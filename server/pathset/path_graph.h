#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/cell.h"
#include "server/grid/shape.h"
#include "server/pathset/path_count.h"

namespace keiro::pathset {

// Shortest paths spelled out move by move, for questions about all of them at once: an acyclic
// graph in which every walk from the start, to where it cannot go on, is one. It refers to nothing
// else.
class PathGraph {
 public:
  struct Move {
    grid::Node from = 0;
    grid::Node to = 0;
    bool by_link = false;
  };
  struct Census {
    PathCount paths;
    std::vector<grid::Cell> choke_points;  // The cells on every path, from the start to the goal.
  };

  // `moves` are in order of `from`, and no two join the same cells.
  PathGraph(const grid::Shape& shape, grid::Cell start, std::span<const Move> moves);

  const grid::Shape& shape() const { return shape_; }

  Census TakeCensus() const;

  // The cells on any path, in the order of the map.
  std::vector<grid::Cell> Cells() const;
  size_t cell_count() const { return nodes_.size(); }

  // `count` different paths, or all if there are fewer, as waypoints. Each keeps off the cells of
  // those before it where it can.
  std::vector<std::vector<grid::Cell>> Alternatives(int count) const;

 private:
  struct Exit {
    uint32_t to;  // An index of `nodes_`.
    bool by_link;
  };

  uint32_t IndexOf(grid::Node node) const;
  std::span<const Exit> ExitsOf(uint32_t index) const {
    return {exits_.data() + first_exits_[index], exits_.data() + first_exits_[index + 1]};
  }

  // Walks from the start to an end, by the exit whose number `choose(index, exits)` gives at each
  // cell.
  template <typename Choose>
  std::vector<grid::Cell> Walk(Choose choose) const;

  grid::Shape shape_;
  grid::Layout layout_;
  std::vector<grid::Node> nodes_;      // In order.
  std::vector<uint32_t> first_exits_;  // Beside them, and one more.
  std::vector<Exit> exits_;
  uint32_t start_ = 0;
};

}  // namespace keiro::pathset

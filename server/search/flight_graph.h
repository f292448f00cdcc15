#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "server/grid/shape.h"
#include "server/search/clutter.h"
#include "server/search/flight_rules.h"
#include "server/search/graph.h"
#include "server/search/space.h"

namespace keiro::search {

// Flight among voxels whose weights are uniform, along only those of the many equally short paths
// that FlightRules keep. So in the open a voxel is reached from one neighbour, not tried from 26.
class FlightGraph {
 public:
  explicit FlightGraph(const Space& space);
  // With one goal, no links and nothing avoided, it also jumps along each line that cannot branch,
  // for as long as that wastes nothing. So a search holds a cross-section, not a volume.
  FlightGraph(const Space& space, const Clutter& clutter, grid::Voxel goal);

  size_t nodes() const { return space_.open.layout().nodes(); }
  std::span<const Edge> Edges(Node node, Node parent);

 private:
  // How many times to make a move, of which the first is legal. 0 if it leads nowhere.
  int Jump(grid::Voxel from, int move) const;

  Space space_;
  const FlightRules& rules_;
  const Clutter* clutter_ = nullptr;
  grid::Voxel goal_;
  std::array<Edge, kMoves> flights_;  // By move: its offset and its cost.
  std::array<Edge, kMoves> edges_;
};

}  // namespace keiro::search

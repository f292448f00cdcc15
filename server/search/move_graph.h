#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "server/grid/link_graph.h"
#include "server/search/flight_rules.h"
#include "server/search/graph.h"
#include "server/search/space.h"
#include "server/search/step_graph.h"

namespace keiro::search {

// Every legal move in a space but the links, under any rules: steps on a floor, flight, or a
// walker's climbs and drops. Each costs its length times the weight of the position entered. With
// equal weights, a walker is spared the level steps that its last one makes needless.
class MoveGraph {
 public:
  // `scratch` holds its edges, and is grown if need be.
  MoveGraph(const Space& space, std::vector<Edge>& scratch, grid::Flow flow = grid::Flow::kForward);

  size_t nodes() const { return steps_.nodes(); }
  std::span<const Edge> Edges(Node node, Node parent);

  // What a line of moves costs, or one climb or drop, from an open position to one on the map.
  // Nothing if it cannot be made.
  std::optional<Cost> LegCost(grid::Voxel from, grid::Voxel to);

 private:
  // These give edges that cost their lengths.
  std::span<Edge> Fly(Node node);
  std::span<Edge> Walk(Node node, Node parent);

  Space space_;
  grid::Flow flow_;
  StepGraph steps_;
  std::array<Edge, kMoves> flights_;  // By move: its offset and its length.
  Edge* edges_;
};

}  // namespace keiro::search

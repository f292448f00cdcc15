// Reading paths off a search that has ended.

#pragma once

#include <array>
#include <cstdint>

#include "server/grid/link_graph.h"
#include "server/search/path.h"
#include "server/search/search_tree.h"
#include "server/search/space.h"
#include "server/search/tile_search.h"

namespace keiro::search {

// The move by which a search best reached a node, taken back. At a source it leads nowhere.
struct Retreat {
  Node to = 0;
  grid::Voxel offset = {};  // From the node to there, unless it is by a link.
  const grid::LinkGraph::Arc* link = nullptr;
};

// For an entry of a tree that was grown with `flow`.
Retreat RetreatIn(const SearchTree& tree, const grid::Ways& ways, grid::Flow flow, uint32_t index);

// Takes back the moves of a TileSearch, from cells whose costs are the least. Of equally good
// steps it takes the one that it took last, which keeps turns few.
class TileRetreats {
 public:
  TileRetreats(const TileSearch& search, const Space& space, grid::Flow flow);

  Retreat From(Node node);

 private:
  const TileSearch& search_;
  Space space_;
  grid::Flow flow_;
  std::array<int, 8> offsets_ = {};
  int direction_ = 0;
};

// Replaces `path` with the one between a source and `end`, the way that a unit would take it. An
// edge on a floor that is not one line bends once, as a JumpGraph's do.
void Trace(const SearchTree& tree, const grid::Ways& ways, grid::Flow flow, uint32_t end,
           Path& path);
// The same for a forward search.
void Trace(const TileSearch& search, const Space& space, Node end, Path& path);

inline Retreat TileRetreats::From(Node node) {
  const Cost cost = search_.CostAt(node);
  const grid::Directions legal = LegalSteps(space_.ways.rules().step, space_.open.Around(node));
  for (const int turn : {0, 1, 7, 2, 6, 3, 5, 4}) {
    const int direction = (direction_ + turn) % 8;
    if ((legal & grid::Only(direction)) == 0) continue;
    const Node to = node + offsets_[direction];
    const Cost weight = space_.ways.weight(flow_ == grid::Flow::kForward ? node : to);
    if (search_.CostAt(to) + grid::StepLength(direction) * weight != cost) continue;
    direction_ = direction;
    return {to, {grid::kSteps[direction].x, grid::kSteps[direction].y, 0}};
  }
  const grid::Flow against =
      flow_ == grid::Flow::kForward ? grid::Flow::kBackward : grid::Flow::kForward;
  for (const grid::LinkGraph::Arc& arc : space_.ways.links().From(node, against)) {
    if (search_.CostAt(arc.to) + arc.cost == cost) return {arc.to, {}, &arc};
  }
  return {node};
}

}  // namespace keiro::search

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "server/grid/link_graph.h"
#include "server/search/graph.h"
#include "server/search/space.h"

namespace keiro::search {

// A graph of moves, with the links of its space added. One that jumps must stop at their ends.
template <Graph G>
class LinkedGraph {
 public:
  // `scratch` holds the edges of a link's end.
  LinkedGraph(G& moves, const Space& space, std::vector<Edge>& scratch,
              grid::Flow flow = grid::Flow::kForward)
      : moves_(moves), space_(space), scratch_(scratch), flow_(flow) {}

  size_t nodes() const { return moves_.nodes(); }

  std::span<const Edge> Edges(Node node, Node parent) {
    if (!space_.ways.IsLinkEnd(node)) return moves_.Edges(node, parent);
    // A path that came by a link may leave in any direction.
    const grid::LinkGraph& links = space_.ways.links();
    const std::span<const Edge> moves =
        moves_.Edges(node, links.Find(parent, node, flow_) == nullptr ? parent : node);
    scratch_.assign(moves.begin(), moves.end());
    for (const grid::LinkGraph::Arc& arc : links.From(node, flow_)) {
      if (space_.open.Has(arc.to)) scratch_.push_back({arc.to, arc.cost});
    }
    return scratch_;
  }

 private:
  G& moves_;
  Space space_;
  std::vector<Edge>& scratch_;
  grid::Flow flow_;
};

}  // namespace keiro::search

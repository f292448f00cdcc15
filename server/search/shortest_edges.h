#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "server/search/astar.h"
#include "server/search/graph.h"
#include "server/search/interrupt.h"

namespace keiro::search {

// Finds every edge that lies on some shortest path. It keeps its memory between searches.
class ShortestEdges {
 public:
  struct Found {
    Node from = 0;
    Node to = 0;
    Cost cost_before = 0;  // From the start to `from`.
    Cost cost_after = 0;
  };

  // `least` must be the cost of a shortest path. The edges last until the next search. Nothing if
  // more than `most` edges might be on one, or it is interrupted.
  template <Graph G, Target T>
  std::optional<std::span<const Found>> Search(AStar& astar, G& graph, Node start, const T& target,
                                               Cost least, size_t most) {
    found_.clear();
    Recorder<G, T> recorder = {graph, target, astar.tree(), least, most, found_, edges_};
    astar.Search(recorder, start, recorder);
    if (found_.size() > most || Interrupt::Raised()) return std::nullopt;

    // Walks back from the goal, along the edges that waste nothing.
    const SearchTree& tree = astar.tree();
    std::ranges::sort(found_, std::greater<>(), &Found::cost_after);
    on_path_.assign(tree.size(), false);
    std::erase_if(found_, [&](const Found& edge) {
      const uint32_t to = tree.Find(edge.to);
      if (edge.cost_after != tree[to].cost || !(on_path_[to] || target.IsGoal(edge.to)))
        return true;
      on_path_[tree.Find(edge.from)] = true;
      return false;
    });
    return found_;
  }

 private:
  // A Graph of the edges that might be on a shortest path, which it notes, and a Target that is
  // never reached, so that A* goes through them all.
  template <typename G, typename T>
  struct Recorder {
    G& graph;
    const T& target;
    const SearchTree& tree;
    Cost least;
    size_t most;
    std::vector<Found>& found;
    std::vector<Edge>& edges;

    size_t nodes() const { return graph.nodes(); }
    std::span<const Edge> Edges(Node node, Node /*parent*/) {
      edges.clear();
      if (target.IsGoal(node) || found.size() > most ||
          Interrupt::Poll(1, found.size() * sizeof(Found)))
        return edges;
      const Cost before = tree[tree.Find(node)].cost;
      // A node may be reached equally well from several sides, so no way out of it is ruled out.
      for (const Edge& edge : graph.Edges(node, node)) {
        if (before + edge.cost + target.Bound(edge.to) > least) continue;
        edges.push_back(edge);
        found.push_back({node, edge.to, before, before + edge.cost});
      }
      return edges;
    }

    bool IsGoal(Node /*node*/) const { return false; }
    Cost Bound(Node node) const { return target.Bound(node); }
    void Prefetch(Node /*node*/) const {}
  };

  std::vector<Found> found_;
  std::vector<Edge> edges_;
  std::vector<bool> on_path_;  // By index in the tree.
};

}  // namespace keiro::search

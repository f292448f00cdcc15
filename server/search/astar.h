#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "server/search/graph.h"
#include "server/search/radix_heap.h"
#include "server/search/search_tree.h"

namespace keiro::search {

// A*. Every search from a start to a goal is this one, over a Graph and toward a Target of its own.
//
// It keeps its memory between searches, so a warm one allocates nothing. Not thread-safe.
class AStar {
 public:
  // Returns the index in tree() of the cheapest goal, if any can be reached.
  template <Graph G, Target T>
  std::optional<uint32_t> Search(G& graph, Node start, const T& target) {
    tree_.Reset(graph.nodes());
    tree_.Add({.node = start, .bound = target.Bound(start)});
    open_.Reset(tree_[0].bound);
    open_.Push({tree_[0].bound, 0});
    while (!open_.empty()) {
      const auto [total, index] = open_.Pop();
      const SearchTree::Entry from = tree_[index];
      if (total != from.cost + from.bound) continue;  // A cheaper way to it came later.
      if (target.IsGoal(from.node)) return index;

      const std::span<const Edge> edges = graph.Edges(from.node, tree_[from.parent].node);
      for (const Edge& edge : edges) {
        tree_.Prefetch(edge.to);
        target.Prefetch(edge.to);
      }
      for (const Edge& edge : edges) {
        const Cost cost = from.cost + edge.cost;
        const uint32_t to = tree_.Find(edge.to);
        if (to == tree_.size()) {
          tree_.Add({edge.to, index, cost, target.Bound(edge.to)});
        } else if (cost < tree_[to].cost) {
          tree_[to].parent = index;
          tree_[to].cost = cost;
        } else {
          continue;
        }
        open_.Push({cost + tree_[to].bound, to});
      }
    }
    return std::nullopt;
  }

  // What the last search reached.
  const SearchTree& tree() const { return tree_; }

 private:
  SearchTree tree_;
  RadixHeap open_;
};

}  // namespace keiro::search

#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "server/search/graph.h"
#include "server/search/interrupt.h"
#include "server/search/radix_heap.h"
#include "server/search/search_tree.h"

namespace keiro::search {

// When a search gives up.
struct Limits {
  Cost cost = grid::kEndless;
  int64_t effort = std::numeric_limits<int64_t>::max();  // In nodes reached.
};

// A*. Every search from node to node is this one, over a Graph and toward a Target of its own.
//
// It keeps its memory between searches, so a warm one allocates nothing. Not thread-safe.
class AStar {
 public:
  // Why a search found nothing. One that is interrupted was too long.
  enum class Ending { kExhausted, kTooDear, kTooLong };

  // Returns the index in tree() of the cheapest goal, if any can be reached within the limits.
  template <Graph G, Target T>
  std::optional<uint32_t> Search(G& graph, Node start, const T& target, Limits limits = {}) {
    return Search(graph, std::span(&start, 1), target, limits);
  }

  template <Graph G, Target T>
  std::optional<uint32_t> Search(G& graph, std::span<const Node> sources, const T& target,
                                 Limits limits = {}) {
    Begin(graph, sources, target);
    return Resume(graph, target, limits);
  }

  // The same in parts. After a limit it may be resumed with a higher one.
  template <Graph G, Target T>
  void Begin(const G& graph, std::span<const Node> sources, const T& target) {
    tree_.Reset(graph.nodes());
    open_.Reset();
    next_poll_ = Interrupt::kWorkPerPoll;
    for (const Node source : sources) {
      if (tree_.Find(source) != tree_.size()) continue;
      const Cost bound = target.Bound(source);
      open_.Push({bound, tree_.size()});
      tree_.Add({source, tree_.size(), 0, bound});
    }
  }

  template <Graph G, Target T>
  std::optional<uint32_t> Resume(G& graph, const T& target, Limits limits) {
    ending_ = Ending::kExhausted;
    // The one test serves the limit and the interrupt, so that polling costs the loop nothing.
    int64_t pause = std::min(limits.effort, next_poll_);
    while (!open_.empty()) {
      const auto [total, index] = open_.Pop();
      const SearchTree::Entry from = tree_[index];
      if (total != from.cost + from.bound) continue;  // A cheaper way to it came later.
      if (total > limits.cost || tree_.size() > pause) [[unlikely]] {
        if (total > limits.cost || tree_.size() > limits.effort || Poll()) {
          ending_ = total > limits.cost ? Ending::kTooDear : Ending::kTooLong;
          open_.Push({total, index});
          break;
        }
        pause = std::min(limits.effort, next_poll_);
      }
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
  Ending ending() const { return ending_; }
  // No path that it has yet to find costs less.
  Cost proven() const { return open_.last(); }
  // Visits the nodes that it took from its queue, in the order reached. It can be interrupted.
  void ForEachExpanded(absl::FunctionRef<void(Node)> visit) const;

  // As if it had never searched, but with its memory.
  void Forget() {
    tree_.Reset(0);
    open_.Reset();
  }

 private:
  bool Poll() {
    next_poll_ = tree_.size() + Interrupt::kWorkPerPoll;
    return Interrupt::Poll(Interrupt::kWorkPerPoll, tree_.size() * sizeof(SearchTree::Entry));
  }

  SearchTree tree_;
  RadixHeap open_;
  Ending ending_ = Ending::kExhausted;
  int64_t next_poll_ = 0;  // A size of the tree.
};

}  // namespace keiro::search

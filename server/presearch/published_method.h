#pragma once

#include <cstddef>
#include <span>

#include "server/grid/board.h"
#include "server/presearch/landmarks.h"
#include "server/search/goal.h"
#include "server/search/graph.h"
#include "server/search/step_graph.h"

namespace keiro::presearch {

// The paper's two sets of four cost maps. The value is the index of the first.
enum class SourceSet { kDiagonal = 0, kSides = 4 };

// The pre-search method of Yoshida, Abe and Watanabe, as a Graph and a Target for A*.
//
// It picks the cost map `C` that points most nearly along the query, and searches on the additional
// cost `A = C(parent) + A(parent) + step - C`, by least `A + C + bound`. A cell with `A = 0` keeps
// its stored cost. Since `A + C` is the cost from the start plus a constant, the search is exact
// and expands what plain A* does.
class PublishedMethod {
 public:
  static bool Serves(const Landmarks& landmarks, SourceSet set) {
    return landmarks.count() > static_cast<int>(set);
  }

  // `landmarks` must cover the board and serve the set.
  PublishedMethod(const grid::Board& board, const Landmarks& landmarks, SourceSet set,
                  grid::Cell start, grid::Cell goal);

  // Which cost map was picked.
  int cost_map() const { return cost_map_; }

  // The cost of the path that reached the goal with this additional cost.
  Cost PathCost(Cost additional) const {
    return additional + Stored(goal_.node()) - Stored(start_);
  }

  size_t nodes() const { return steps_.nodes(); }
  std::span<const search::Edge> Edges(Node node, Node parent) {
    const std::span<search::Edge> edges = steps_.Edges(node, parent);
    for (search::Edge& edge : edges) edge.cost += Stored(node) - Stored(edge.to);
    return edges;
  }

  bool IsGoal(Node node) const { return goal_.IsGoal(node); }
  Cost Bound(Node node) const { return Stored(node) + goal_.Bound(node); }
  void Prefetch(Node /*node*/) const {}

 private:
  Cost Stored(Node node) const { return landmarks_.CostAt(cost_map_, node); }

  const Landmarks& landmarks_;
  search::StepGraph steps_;
  Node start_;
  search::Goal goal_;
  int cost_map_ = 0;
};

}  // namespace keiro::presearch

// What A* needs to know of the thing that it searches.

#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include "server/grid/bitboard.h"
#include "server/grid/steps.h"

namespace keiro::search {

using grid::Cost;
using grid::Node;

struct Edge {
  Node to = 0;
  Cost cost = 0;
};

// `Edges(node, parent)` gives the edges worth following from a node that was reached from `parent`,
// which is the node itself at a source. They last until the next call.
template <typename G>
concept Graph = requires(G graph, Node node) {
  { graph.nodes() } -> std::convertible_to<size_t>;
  { graph.Edges(node, node) } -> std::convertible_to<std::span<const Edge>>;
};

// Where a search ends. `Bound(node)` is a lower bound on the cost that is left. It must be
// consistent: along an edge it falls by no more than the edge's cost. `Prefetch(node)` says that
// the bound will be wanted soon.
template <typename T>
concept Target = requires(const T target, Node node) {
  { target.IsGoal(node) } -> std::convertible_to<bool>;
  { target.Bound(node) } -> std::convertible_to<Cost>;
  target.Prefetch(node);
};

}  // namespace keiro::search

#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <span>

#include "server/search/graph.h"
#include "server/search/radix_heap.h"

namespace keiro::search {

// A cost for every node, of which Dijkstra's algorithm lowers some.
template <typename C>
concept CostMap = requires(C costs, Node node, Cost cost) {
  { costs.Get(node) } -> std::convertible_to<Cost>;
  costs.Set(node, cost);
};

// Dijkstra's algorithm: spreads the costs of `sources` until no edge from them leads anywhere more
// cheaply. On an empty cost map it builds the map; around new edges it repairs it.
template <Graph G, CostMap C>
void Spread(G& graph, std::span<const Node> sources, C& costs) {
  // Nodes whose costs differ by less than any edge cannot improve one another, so they share a key.
  const auto coarseness = std::bit_width(static_cast<uint64_t>(graph.least_cost())) - 1;
  RadixHeap open;
  for (const Node source : sources) open.Push({costs.Get(source) >> coarseness, source});
  while (!open.empty()) {
    const auto [key, node] = open.Pop();
    const Cost base = costs.Get(node);
    if (key != base >> coarseness) continue;  // A cheaper way to it came later.
    for (const Edge& edge : graph.Edges(node, node)) {
      const Cost cost = base + edge.cost;
      if (cost >= costs.Get(edge.to)) continue;
      costs.Set(edge.to, cost);
      open.Push({cost >> coarseness, edge.to});
    }
  }
}

}  // namespace keiro::search

#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/search/graph.h"
#include "server/search/jump_rules.h"
#include "server/search/radix_heap.h"

namespace keiro::search {

// A cost for every node, of which a flood lowers some.
template <typename C>
concept CostMap = requires(C costs, Node node, Cost cost) {
  { costs.Get(node) } -> std::convertible_to<Cost>;
  costs.Set(node, cost);
};

// A CostMap in one array. A cost that would pass kUnreached stays at it.
struct FlatCosts {
  static constexpr uint32_t kUnreached = std::numeric_limits<uint32_t>::max();

  std::vector<uint32_t> costs;

  Cost Get(Node node) const { return costs[node]; }
  void Set(Node node, Cost cost) { costs[node] = static_cast<uint32_t>(cost); }
};

// Spreads the costs of `sources` over any graph until no edge, counted in `unit`s and rounded down,
// leads anywhere more cheaply. On an empty cost map that builds it, and from where edges have
// become cheaper that repairs it.
template <Graph G, CostMap C>
void Spread(G& graph, Cost unit, std::span<const Node> sources, C& costs) {
  RadixHeap queue;
  for (const Node source : sources) queue.Push({costs.Get(source), source});
  while (!queue.empty()) {
    const auto [cost, node] = queue.Pop();
    if (cost != costs.Get(node)) continue;  // A cheaper way to it came later.
    for (const Edge& edge : graph.Edges(node, node)) {
      const Cost total = cost + (unit == 1 ? edge.cost : edge.cost / unit);
      if (total >= costs.Get(edge.to)) continue;
      costs.Set(edge.to, total);
      queue.Push({total, edge.to});
    }
  }
}

// The same, several times as fast, for single steps that cost their lengths.
//
// It follows the jump rules (the canonical Dijkstra of Sturtevant and Rabin), so a cell is written
// from one neighbour rather than tried from eight, and only jump points go through the queue.
class Flood {
 public:
  // A step costs its length in `unit`s, rounded down.
  Flood(const grid::Bitboard& open, grid::StepRule rule, Cost unit = 1)
      : open_(open), departures_(DeparturesOf(rule)) {
    for (int direction = 0; direction < 8; ++direction) {
      steps_[direction] = {open.layout().OffsetOf(grid::kSteps[direction]),
                           grid::StepLength(direction) / unit, NaturalWays(rule, direction)};
    }
  }

  template <CostMap C>
  void Spread(std::span<const Node> sources, C& costs) {
    queue_.Reset();
    for (const Node source : sources) Enqueue(source, costs.Get(source), kNoArrival);
    while (!queue_.empty()) {
      const auto [key, node] = queue_.Pop();
      const Cost cost = key >> kArrivalBits;
      if (cost != costs.Get(node)) continue;  // A cheaper way to it came later.
      const grid::Directions ways = departures_[key % (1 << kArrivalBits)][open_.Around(node)];
      for (grid::Directions left = ways; left != 0; left &= left - 1) {
        Go</*kBranches=*/true>(node, cost, std::countr_zero(left), costs);
      }
    }
  }

 private:
  static constexpr int kArrivalBits = 4;

  struct Step {
    int offset;
    Cost cost;
    grid::Directions natural;
  };

  void Enqueue(Node node, Cost cost, int arrival) {
    queue_.Push({cost << kArrivalBits | arrival, node});
  }

  // Goes on in `direction`, whose first step is legal, for as long as that lowers costs.
  template <bool kBranches, typename C>
  void Go(Node node, Cost cost, int direction, C& costs) {
    const Step step = steps_[direction];
    const grid::Directions ahead = grid::Only(direction);
    const uint8_t* const departures = departures_[direction].data();
    for (grid::Directions ways = ahead; (ways & ahead) != 0;) {
      node += step.offset;
      cost += step.cost;
      if (cost >= costs.Get(node)) return;
      costs.Set(node, cost);
      ways = departures[open_.Around(node)];
      if ((ways & ~step.natural) != 0) return Enqueue(node, cost, direction);
      if constexpr (kBranches) {
        for (grid::Directions lines = ways & ~ahead; lines != 0; lines &= lines - 1) {
          Go</*kBranches=*/false>(node, cost, std::countr_zero(lines), costs);
        }
      }
    }
  }

  const grid::Bitboard& open_;
  const DepartureTable& departures_;
  std::array<Step, 8> steps_ = {};
  RadixHeap queue_;
};

}  // namespace keiro::search

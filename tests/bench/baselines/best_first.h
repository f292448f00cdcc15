#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/grid/steps.h"
#include "server/search/radix_heap.h"
#include "tests/bench/baselines/bucket_ring.h"
#include "tests/bench/baselines/lattice.h"

namespace keiro::baselines {

using grid::Cost;

inline constexpr double kNoPath = -1;

// A* and Dijkstra over any moves, on flat arrays that are never cleared.
//
// `moves(node, voxel, offer)` calls `offer(node, voxel, cost)` for each move from a node.
// `stop(node, voxel)` is called once for each node whose cost is final, and may end the search.
class BestFirst {
 public:
  explicit BestFirst(const Lattice& lattice);

  // Returns the cost of the node that it stopped at, and traces the path there. `estimate(node,
  // voxel)` must be consistent. Ties go to the newest node, and no path costs more than `most`.
  template <typename Moves, typename Estimate, typename Stop>
  std::optional<Cost> AStar(Node start, Moves moves, Estimate estimate, Stop stop,
                            Cost most = grid::kEndless) {
    heap_.Reset();
    const std::optional<Node> end = Run(heap_, {&start, 1}, moves, estimate, stop, most);
    return end.has_value() ? std::optional(Trace(*end)) : std::nullopt;
  }

  // Every move must cost from `cheapest` to `dearest`. Nodes come in nearly the order of cost.
  template <typename Moves, typename Stop>
  void Dijkstra(std::span<const Node> sources, Cost cheapest, Cost dearest, Moves moves, Stop stop,
                Cost most = grid::kEndless) {
    ring_.Reset(cheapest, dearest);
    const auto no_estimate = [](Node /*node*/, Voxel /*voxel*/) { return Cost{0}; };
    Run(ring_, sources, moves, no_estimate, stop, most);
  }

  // These are about the last search.
  bool IsSettled(Node node) const {
    return Label(node) > origin_ + 1 - kSpan && Label(node) % 2 == 1;
  }
  Cost CostAt(Node node) const { return static_cast<Cost>((origin_ + 1 - Label(node)) / 2); }
  // Makes `waypoints` the start, the turns and the end of the path to `end`. Returns its cost.
  Cost Trace(Node end);
  std::span<const Voxel> waypoints() const { return waypoints_; }

 private:
  // A node's label is its search's origin, less twice its cost, plus 1 once that is final. Each
  // origin is a span above the last, so one comparison says whether a way is new or better.
  static constexpr uint64_t kSpan = uint64_t{1} << 48;

  template <typename T>
  using Zeroed = std::unique_ptr<T, decltype(&std::free)>;  // Untouched pages take no memory.

  uint64_t Label(Node node) const { return labels_.get()[node]; }
  void Begin();

  template <typename Queue, typename Moves, typename Estimate, typename Stop>
  [[gnu::flatten]] std::optional<Node> Run(Queue& queue, std::span<const Node> sources, Moves moves,
                                           Estimate estimate, Stop stop, Cost most) {
    Begin();
    const Lattice lattice = lattice_;
    const uint64_t origin = origin_;
    uint64_t* const labels = labels_.get();
    Node* const parents = parents_.get();
    for (const Node source : sources) {
      labels[source] = origin;
      parents[source] = source;
      queue.Push({estimate(source, lattice.VoxelOf(source)), source});
    }
    while (!queue.empty()) {
      const Node node = queue.Pop().value;
      const uint64_t label = labels[node];
      if (label % 2 == 1) continue;
      labels[node] = label + 1;
      const Voxel voxel = lattice.VoxelOf(node);
      if (stop(node, voxel)) return node;
      moves(node, voxel, [&](Node next, Voxel place, Cost cost) {
        const uint64_t offered = label - 2 * cost;
        if (offered <= labels[next]) return;
        const Cost key = static_cast<Cost>((origin - offered) / 2) + estimate(next, place);
        if (key > most) return;
        labels[next] = offered;
        parents[next] = node;
        queue.Push({key, next});
      });
    }
    return std::nullopt;
  }

  Lattice lattice_;
  Zeroed<uint64_t> labels_;
  Zeroed<Node> parents_;
  uint64_t origin_ = kSpan;
  search::RadixHeap heap_;
  BucketRing ring_;
  std::vector<Voxel> waypoints_;
};

}  // namespace keiro::baselines

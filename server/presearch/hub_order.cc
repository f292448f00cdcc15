#include "server/presearch/hub_order.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

#include "server/grid/steps.h"

namespace keiro::presearch {
namespace {

using grid::Cost;

constexpr Cost kFar = std::numeric_limits<Cost>::max() / 4;

// A graph from which corners are removed, with shortcuts in their place. It ignores direction.
class Contraction {
 public:
  Contraction(const CornerGraph& graph, Allowance& allowance)
      : allowance_(allowance),
        edges_(graph.arcs.size()),
        levels_(edges_.size()),
        near_(edges_.size(), kFar) {
    for (Corner corner = 0; corner < edges_.size(); ++corner) {
      for (const CornerGraph::Arc& arc : graph.arcs[corner]) Connect(corner, {arc.to, arc.cost});
    }
  }

  // Low for a corner whose removal keeps the graph sparse and the hierarchy flat.
  float Importance(Corner corner) {
    FindShortcuts(corner);
    return static_cast<float>(levels_[corner]) +
           static_cast<float>(shortcuts_.size()) / static_cast<float>(edges_[corner].size() + 1);
  }

  // Its importance must have been the last one asked for.
  void Remove(Corner corner) {
    for (const Edge& edge : std::exchange(edges_[corner], {})) {
      std::erase_if(edges_[edge.to], [&](const Edge& back) { return back.to == corner; });
      levels_[edge.to] = std::max(levels_[edge.to], levels_[corner] + 1);
    }
    for (const auto& [from, edge] : shortcuts_) {
      Connect(from, edge);
      Connect(edge.to, {from, edge.cost});
    }
  }

 private:
  struct Edge {
    Corner to;
    Cost cost;
  };

  // Two neighbours need a shortcut unless one or two other edges join them as cheaply. Missing a
  // longer way round costs only a needless shortcut.
  void FindShortcuts(Corner corner) {
    shortcuts_.clear();
    const std::vector<Edge>& edges = edges_[corner];
    for (size_t i = 0; i + 1 < edges.size(); ++i) {
      const Corner from = edges[i].to;
      for (const Edge& edge : edges_[from]) near_[edge.to] = edge.cost;
      near_[from] = 0;
      near_[corner] = kFar;
      for (size_t j = i + 1; j < edges.size(); ++j) {
        const Edge through = {edges[j].to, edges[i].cost + edges[j].cost};
        allowance_.Spend(4 + std::ssize(edges_[through.to]) / 2);
        if (std::ranges::none_of(edges_[through.to], [&](const Edge& last) {
              return near_[last.to] + last.cost <= through.cost;
            })) {
          shortcuts_.emplace_back(from, through);
        }
      }
      for (const Edge& edge : edges_[from]) near_[edge.to] = kFar;
      near_[from] = kFar;
    }
  }

  void Connect(Corner from, const Edge& edge) {
    const auto old = std::ranges::find(edges_[from], edge.to, &Edge::to);
    if (old == edges_[from].end()) return edges_[from].push_back(edge);
    old->cost = std::min(old->cost, edge.cost);
  }

  Allowance& allowance_;
  std::vector<std::vector<Edge>> edges_;
  std::vector<int> levels_;
  std::vector<Cost> near_;  // From the neighbour in hand, in one edge.
  std::vector<std::pair<Corner, Edge>> shortcuts_;
};

}  // namespace

std::optional<std::vector<Corner>> OrderHubs(const CornerGraph& graph, Allowance& allowance) {
  Contraction contraction(graph, allowance);
  using Entry = std::pair<float, Corner>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (Corner corner = 0; corner < graph.cells.size(); ++corner) queue.emplace(0, corner);

  // Importance mostly rises as neighbours go, so it is worked out afresh only at the front.
  std::vector<Corner> order;
  while (!queue.empty()) {
    if (allowance.exhausted()) return std::nullopt;
    const Corner corner = queue.top().second;
    queue.pop();
    allowance.Spend(100);
    const float importance = contraction.Importance(corner);
    if (!queue.empty() && importance > queue.top().first) {
      queue.emplace(importance, corner);
    } else {
      contraction.Remove(corner);
      order.push_back(corner);
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace keiro::presearch

#include "server/grid/link_graph.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace keiro::grid {

LinkGraph::LinkGraph(const Map& map, const Rules& rules) {
  const Layout layout(map.extent());
  map.links().ForEach([&](const Link& link) {
    if (!link.Admits(rules.profile)) return;
    const Node from = layout.NodeOf(map.shape().CellOf(link.from));
    const Node to = layout.NodeOf(map.shape().CellOf(link.to));
    forward_.push_back({from, to, rules.weights.CostOf(link), link.id});
    if (link.both_ways) forward_.push_back({to, from, rules.weights.CostOf(link), link.id});
  });
  Arrange();
}

LinkGraph::LinkGraph(const LinkGraph& a, const LinkGraph& b) {
  std::set_union(a.forward_.begin(), a.forward_.end(), b.forward_.begin(), b.forward_.end(),
                 std::back_inserter(forward_));
  Arrange();
}

void LinkGraph::Arrange() {
  backward_ = forward_;
  for (Arc& arc : backward_) {
    std::swap(arc.from, arc.to);
    least_cost_ = std::min(least_cost_, arc.cost);
  }
  std::sort(forward_.begin(), forward_.end());
  std::sort(backward_.begin(), backward_.end());
}

std::span<const LinkGraph::Arc> LinkGraph::From(Node node, Flow flow) const {
  const std::span<const Arc> all = arcs(flow);
  const auto first = std::ranges::lower_bound(all, node, {}, &Arc::from);
  return {first, std::find_if(first, all.end(), [&](const Arc& arc) { return arc.from != node; })};
}

const LinkGraph::Arc* LinkGraph::Find(Node from, Node to, Flow flow) const {
  const std::span<const Arc> all = arcs(flow);
  const auto found = std::ranges::lower_bound(
      all, std::pair(from, to), {}, [](const Arc& arc) { return std::pair(arc.from, arc.to); });
  return found != all.end() && found->from == from && found->to == to ? &*found : nullptr;
}

bool LinkGraph::Covers(const LinkGraph& other) const {
  return std::ranges::all_of(other.forward_, [this](const Arc& arc) {
    const Arc* own = Find(arc.from, arc.to);
    return own != nullptr && own->cost <= arc.cost;
  });
}

}  // namespace keiro::grid

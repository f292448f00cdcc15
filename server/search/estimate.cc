#include "server/search/estimate.h"

#include <vector>

namespace keiro::search {

Estimate::Estimate(const grid::Ways& ways, const Destination& destination, grid::Flow flow)
    : destination_(destination), least_weight_(ways.rules().weights.least()) {
  const std::span<const grid::LinkGraph::Arc> arcs = ways.links().arcs(flow);
  // Among so many that a look at each would outlast most searches, any might lead anywhere.
  constexpr size_t kTooManyLinks = 2048;
  if (arcs.empty() || arcs.size() > kTooManyLinks) {
    ceiling_ = ways.links().least_cost();
    return;
  }
  const auto length_of = [this](Cost cost) {
    return static_cast<int32_t>(std::min<Cost>(cost / least_weight_, Portals::kLongest));
  };
  Portals exits(ways.rules(), arcs.size());
  std::vector<int32_t> left;  // From each link's entrance.
  left.reserve(arcs.size());
  for (const grid::LinkGraph::Arc& arc : arcs) {
    const grid::Voxel exit = ways.VoxelOf(arc.to);
    exits.Add(exit, length_of(arc.cost));
    left.push_back(length_of(arc.cost + destination.Bound({exit})));
  }

  // Dijkstra's algorithm, from the destination back.
  const size_t wanted = std::min(kFewLinks * kFewLinks / arcs.size(), arcs.size());
  entrances_.emplace(ways.rules(), wanted);
  int32_t nearest = std::ranges::min(left);
  while (entrances_->size() < wanted) {
    const auto next = std::ranges::find(left, nearest);
    const grid::Voxel entrance = ways.VoxelOf(arcs[next - left.begin()].from);
    entrances_->Add(entrance, nearest);
    *next = -1;
    nearest = exits.Lower(entrance, nearest, left.data());
  }
  ceiling_ = least_weight_ * std::min(nearest, Portals::kLongest);
}

}  // namespace keiro::search

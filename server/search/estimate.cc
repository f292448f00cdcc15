#include "server/search/estimate.h"

#include <vector>

namespace keiro::search {

Estimate::Estimate(const grid::Ways& ways, const Destination& destination, grid::Flow flow)
    : ways_(ways), destination_(destination) {
  struct Waiting {
    Entrance entrance;
    grid::Box exit;
    Cost own_cost;
  };
  std::vector<Waiting> links;
  links.reserve(ways.links().arcs().size());
  for (const grid::LinkGraph::Arc& arc : ways.links().arcs(flow)) {
    const grid::Box exit = {ways.VoxelOf(arc.to)};
    links.push_back({{ways.VoxelOf(arc.from), arc.cost + destination.Bound(exit)}, exit, arc.cost});
  }
  // Dijkstra's algorithm, from the destination back.
  while (!links.empty()) {
    const auto next =
        std::ranges::min_element(links, {}, [](const Waiting& link) { return link.entrance.cost; });
    if (entrances_.size() == kMostEntrances) {
      ceiling_ = std::min(ceiling_, next->entrance.cost);
      return;
    }
    entrances_.push_back(next->entrance);
    *next = links.back();
    links.pop_back();
    for (auto& [entrance, exit, own_cost] : links) {
      entrance.cost = std::min(entrance.cost, own_cost + Through(entrances_.back(), exit));
    }
  }
}

}  // namespace keiro::search

#include "server/search/estimate.h"

#include <utility>
#include <vector>

namespace keiro::search {

Estimate::Estimate(const grid::Ways& ways, const Destination& destination, grid::Flow flow,
                   std::optional<grid::Voxel> origin)
    : destination_(destination), least_weight_(ways.rules().weights.least()) {
  const std::span<const grid::LinkGraph::Arc> arcs = ways.links().arcs(flow);
  // Among so many that a look at each would outlast most searches, any might lead anywhere.
  constexpr size_t kTooManyLinks = 2048;
  constexpr int kMostFloors = 8;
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

  // Dijkstra's algorithm, from the destination back. A bound looks only at the entrances on its own
  // floor, so a long trip can afford as many again on each.
  const size_t wanted = std::min(kFewLinks * kFewLinks / arcs.size(), arcs.size());
  const bool by_floor = ways.rules().motion == grid::Motion::kOnFloors;
  const size_t most =
      std::min(wanted * std::min(by_floor ? ways.shape().depth() : 1, kMostFloors), arcs.size());
  int64_t trip = origin.has_value() ? length_of(destination.Bound({*origin})) : 0;
  std::vector<std::pair<grid::Voxel, int32_t>> useful;
  useful.reserve(wanted);
  int32_t nearest = std::ranges::min(left);
  for (size_t taken = 0; taken < wanted || (taken < most && nearest < 2 * trip); ++taken) {
    const auto next = std::ranges::find(left, nearest);
    const grid::Voxel entrance = ways.VoxelOf(arcs[next - left.begin()].from);
    if (nearest * least_weight_ < destination.Bound({entrance}))
      useful.emplace_back(entrance, nearest);
    if (origin.has_value())
      trip = std::min(trip, WalkingLength(ways.rules(), Gap(grid::Box{*origin}, {entrance})) + nearest);
    *next = -1;
    nearest = exits.Lower(entrance, nearest, left.data());
  }
  if (by_floor && ways.shape().depth() > 1)
    std::ranges::sort(useful, {}, [](const auto& entrance) { return entrance.first.z; });
  ceiling_ = least_weight_ * std::min(nearest, Portals::kLongest);
  if (useful.empty()) return;
  Portals& entrances = entrances_.emplace(ways.rules(), useful.size());
  for (const auto& [entrance, length] : useful) entrances.Add(entrance, length);
}

}  // namespace keiro::search

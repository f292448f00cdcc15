#include "server/search/estimate.h"

#include <vector>

namespace keiro::search {
namespace {

constexpr size_t kAlwaysTaken = 16;
constexpr int kMostFloors = 8;
constexpr int kFarPast = 4;  // Times the length of the trip.

struct Entrance {
  grid::Voxel place;
  int32_t left;
};

}  // namespace

Estimate::Estimate(const grid::Ways& ways, const Destination& destination, grid::Flow flow,
                   std::optional<grid::Voxel> origin)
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

  // Dijkstra's algorithm, from the destination back, until it is far past the origin. A bound looks
  // only at the entrances on its own floor, so it can afford as many again for each.
  const size_t per_floor = std::min(kFewLinks * kFewLinks / arcs.size(), arcs.size());
  const bool by_floor = ways.rules().motion == grid::Motion::kOnFloors;
  const int floors = by_floor ? std::min(ways.shape().depth(), kMostFloors) : 1;
  const size_t most = std::min(per_floor * floors, arcs.size());
  const size_t least = origin.has_value() ? std::min(per_floor, kAlwaysTaken) : per_floor;
  const auto walk = [&](grid::Voxel from, grid::Voxel to) {
    return WalkingLength(ways.rules(), Gap(grid::Box{from}, {to}));
  };
  Cost trip = origin.has_value() ? length_of(destination.Bound({*origin})) : 0;
  std::vector<Entrance> useful;
  int32_t nearest = std::ranges::min(left);
  for (size_t taken = 0; taken < least || (taken < most && nearest < kFarPast * trip); ++taken) {
    const auto next = std::ranges::find(left, nearest);
    const grid::Voxel place = ways.VoxelOf(arcs[next - left.begin()].from);
    const auto is_as_good = [&](const Entrance& other) {
      return walk(place, other.place) + other.left <= nearest;
    };
    // Where links join floors, most are no better than walking on to another.
    if (nearest * least_weight_ < destination.Bound({place}) &&
        (floors == 1 || std::ranges::none_of(useful, is_as_good))) {
      useful.push_back({place, nearest});
    }
    if (origin.has_value()) trip = std::min(trip, walk(*origin, place) + nearest);
    *next = -1;
    nearest = exits.Lower(place, nearest, left.data());
  }
  if (floors > 1) std::ranges::sort(useful, {}, [](const Entrance& e) { return e.place.z; });
  ceiling_ = least_weight_ * std::min(nearest, Portals::kLongest);
  if (useful.empty()) return;
  Portals& entrances = entrances_.emplace(ways.rules(), useful.size());
  for (const auto& [place, length] : useful) entrances.Add(place, length);
}

}  // namespace keiro::search

#include "server/pursuit/beacons.h"

namespace keiro::pursuit {

Beacons::Beacons(const Graph& graph, Distances& distances, bool turning_back)
    : from_spots_(graph.spots(), Arrivals::Never()),
      after_lanes_(turning_back ? 0 : graph.lanes().size(), Arrivals::Never()) {
  const auto clamp = [](int steps) {
    return static_cast<uint8_t>(std::min<int>(steps, Arrivals::kLatest));
  };
  std::vector<int> gaps(graph.junctions(), kFar);  // From each junction to its nearest beacon.
  for (int beacon = 0; beacon < std::min(kBeacons, graph.junctions()); ++beacon) {
    const auto furthest = std::ranges::max_element(gaps) - gaps.begin();
    const Field field = distances.To(static_cast<Spot>(beacon < graph.stops() ? beacon : furthest));
    for (Spot spot = 0; spot < graph.spots(); ++spot) {
      const int steps = field.From(graph[spot]);
      from_spots_[spot].steps[beacon] = clamp(steps);
      if (spot < graph.junctions()) gaps[spot] = std::min(gaps[spot], steps);
    }
    for (size_t lane = 0; lane < after_lanes_.size(); ++lane) {
      const Move first = graph.lanes()[lane];
      if (first != kNone)
        after_lanes_[lane].steps[beacon] = clamp(field.Onward(graph[graph.LaneEnd(first)]));
    }
  }
}

}  // namespace keiro::pursuit

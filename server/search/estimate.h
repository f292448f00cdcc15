#pragma once

#include <algorithm>
#include <optional>

#include "server/grid/link_graph.h"
#include "server/grid/ways.h"
#include "server/search/destination.h"
#include "server/search/graph.h"
#include "server/search/portals.h"

namespace keiro::search {

// A consistent lower bound on the cost to a destination, by any links, that needs no index.
//
// It is the cost on a map with the same links and no walls. Among very many links that is worked
// out for the entrances that are nearest the destination, and any other is at least as far as the
// next.
class Estimate {
 public:
  // Up to this many links it leaves out none that is near the trip.
  static constexpr size_t kFewLinks = 256;

  // Backward, it bounds the cost from the destination. Given the `origin` of a search, it takes in
  // more links the farther away that is.
  Estimate(const grid::Ways& ways, const Destination& destination,
           grid::Flow flow = grid::Flow::kForward,
           std::optional<grid::Voxel> origin = std::nullopt);

  Cost operator()(const grid::Box& positions) const {
    const Cost direct = std::min(destination_.Bound(positions), ceiling_);
    if (!entrances_.has_value()) return direct;
    return std::min(direct, least_weight_ * entrances_->Shortest(positions));
  }

 private:
  const Destination& destination_;
  Cost least_weight_;
  std::optional<Portals> entrances_;  // With the length that is left from each.
  Cost ceiling_ = grid::kEndless;
};

}  // namespace keiro::search

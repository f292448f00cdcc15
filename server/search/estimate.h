#pragma once

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "server/grid/link_graph.h"
#include "server/grid/ways.h"
#include "server/search/destination.h"
#include "server/search/graph.h"

namespace keiro::search {

// A consistent lower bound on the cost to a destination, by any links, that needs no index.
//
// It is the cost on a map with the same links and no walls. That is worked out for the few
// entrances that are nearest the destination, and any other is at least as far as the next one.
class Estimate {
 public:
  // Backward, it bounds the cost from the destination.
  Estimate(const grid::Ways& ways, const Destination& destination,
           grid::Flow flow = grid::Flow::kForward);

  Cost operator()(const grid::Box& positions) const {
    Cost least = std::min(destination_.Bound(positions), ceiling_);
    for (const Entrance& entrance : entrances_) {
      if (entrance.cost >= least) break;
      least = std::min(least, Through(entrance, positions));
    }
    return least;
  }

 private:
  static constexpr size_t kMostEntrances = 8;

  struct Entrance {
    grid::Voxel voxel;
    Cost cost = 0;  // From there on.
  };

  Cost Through(const Entrance& entrance, const grid::Box& positions) const {
    const Cost length = WalkingLength(ways_.rules(), Gap(positions, {entrance.voxel}));
    return length == kNoWalk ? kNoWalk : length * ways_.rules().weights.least() + entrance.cost;
  }

  const grid::Ways& ways_;
  const Destination& destination_;
  absl::InlinedVector<Entrance, kMostEntrances> entrances_;  // The nearest first.
  Cost ceiling_ = kNoWalk;
};

}  // namespace keiro::search

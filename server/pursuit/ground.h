#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "server/grid/cell.h"
#include "server/pursuit/beacons.h"
#include "server/pursuit/distances.h"
#include "server/pursuit/graph.h"
#include "server/pursuit/patch.h"

namespace keiro::pursuit {

inline constexpr size_t kMostPowerPills = 32;

// All that is worked out about a patch. Its power pills lie on the graph's stops, so none is ever
// inside a corridor. Not thread-safe.
struct Ground {
  // About the most memory that one comes to take.
  static constexpr size_t kMostBytes = kMostDistances * sizeof(uint16_t) + (size_t{2} << 20);

  Ground(Patch patch, std::span<const grid::Cell> power_pills, bool turning_back)
      : graph(std::move(patch), power_pills),
        distances(graph, turning_back),
        beacons(graph, distances, turning_back) {}
  Ground(const Ground&) = delete;
  Ground& operator=(const Ground&) = delete;

  const Graph graph;
  Distances distances;
  const Beacons beacons;
};

}  // namespace keiro::pursuit

#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>

#include "client/check/plain_grid.h"
#include "tests/bench/baselines/astar.h"
#include "tests/bench/baselines/grid.h"
#include "tests/bench/benchmark_map.h"

namespace keiro::bench {

// The baselines' copy of a map.
baselines::Grid ToGrid(const BenchmarkMap& map);

// Checks answers on one map with 4 moves.
//
// It walks each path on a plain grid. Least costs come from the baseline A*, since plain Dijkstra
// would take longer than the whole benchmark, and are remembered, so that checking does not
// rehearse a search that is being timed.
class Referee {
 public:
  explicit Referee(const BenchmarkMap& map);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;

  // Throws unless the waypoints make a shortest path between the trip's ends, in either direction,
  // or are empty where there is none. `wall` is added to the map for this check alone.
  void Check(Trip trip, std::span<const grid::Cell> waypoints,
             std::optional<grid::Cell> wall = std::nullopt);

 private:
  void Set(grid::Cell cell, baselines::Ground ground);

  baselines::Grid grid_;
  baselines::AStar astar_;
  check::PlainGrid plain_;
  std::map<std::array<int, 6>, double> least_costs_;  // By start, goal and wall.
};

}  // namespace keiro::bench

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "tests/bench/baselines/best_first.h"
#include "tests/bench/baselines/terrain_grid.h"

namespace keiro::baselines {

// Keiro's questions about a TerrainGrid, each answered by A* or Dijkstra with no index.
//
// Costs are as users count them, or kNoPath. Only FindPath takes links.
class TerrainFinder {
 public:
  struct Reached {
    Voxel position;
    double cost;
  };

  explicit TerrainFinder(TerrainGrid grid) : grid_(std::move(grid)), search_(grid_.lattice()) {}

  TerrainGrid& grid() { return grid_; }
  // Of the last path.
  std::span<const Voxel> waypoints() const { return search_.waypoints(); }

  double FindPath(Voxel start, Voxel goal);
  // As if some boxes were blocked.
  double FindPathPast(std::span<const grid::Box> boxes, Voxel start, Voxel goal);
  double FindPathWithinCost(Voxel start, Voxel goal, double max_cost);
  double FindPathWithinEffort(Voxel start, Voxel goal, int64_t max_effort);
  double FindPathToAny(Voxel start, std::span<const grid::Box> goals);
  double Approach(Voxel start, Voxel goal, int within, bool needs_sight);
  double Flee(Voxel start, Voxel threat, int distance);

  // Both go to the reachable position nearest `goal`. The first tries the nearest open ones before
  // it floods, which is the quicker for a goal that is blocked, and the second only floods.
  double FindPartialPath(Voxel start, Voxel goal);
  double FloodToward(Voxel start, Voxel goal);

  // Pulls the last path tight, and returns what it then costs.
  double Smooth();

  // The open positions nearest a cell, on its floor, in the order of the map. There must be one.
  std::span<const grid::Box> FindNearest(Voxel cell);

  // Row after row.
  std::vector<double> FindCosts(std::span<const Voxel> starts, std::span<const Voxel> goals);
  std::vector<Reached> FindRange(Voxel start, double max_cost);

  // The field is the search's own tree, which lasts until the next.
  void FindFlowField(std::span<const grid::Box> goals);
  double CostAt(Voxel position) const;

 private:
  Node NodeOf(Voxel voxel) const { return grid_.lattice().NodeOf(voxel); }
  double ToUserCost(std::optional<Cost> cost) const {
    return cost.has_value() ? grid_.ToUserCost(*cost) : kNoPath;
  }

  // `length(voxel)` bounds the length of the rest of the way.
  template <typename Length, typename Stop>
  double Search(Voxel start, Length length, Stop stop, Cost most = grid::kEndless);
  template <bool kBackward, typename Stop>
  void Flood(std::span<const Node> sources, Stop stop, Cost most = grid::kEndless);
  double FindPathWithLinks(Voxel start, Voxel goal);

  TerrainGrid grid_;
  BestFirst search_;
  std::vector<grid::Box> nearest_;
  std::vector<Voxel> smooth_;
};

}  // namespace keiro::baselines

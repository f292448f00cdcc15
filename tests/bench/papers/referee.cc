#include "tests/bench/papers/referee.h"

#include <algorithm>
#include <vector>

namespace keiro::bench {

using baselines::Ground;

baselines::Grid ToGrid(const BenchmarkMap& map) {
  const grid::Profile profile = grid::Profile::Standard();
  baselines::Grid grid(map.extent);
  auto terrain = map.cells.begin();
  for (int y = 0; y < map.extent.height; ++y) {
    for (int x = 0; x < map.extent.width; ++x)
      grid[{x, y}] = profile.CanEnter(*terrain++) ? Ground::kOpen : Ground::kWall;
  }
  return grid;
}

Referee::Referee(const BenchmarkMap& map)
    : grid_(ToGrid(map)),
      astar_(grid_),
      plain_{map.extent.width, map.extent.height, std::vector<double>(map.extent.cells()),
             /*diagonals=*/false} {
  for (int y = 0; y < map.extent.height; ++y) {
    for (int x = 0; x < map.extent.width; ++x) Set({x, y}, grid_[{x, y}]);
  }
}

void Referee::Check(Trip trip, std::span<const grid::Cell> waypoints,
                    std::optional<grid::Cell> wall) {
  if (wall.has_value()) Set(*wall, Ground::kWall);
  const auto [start, goal] = trip;
  const auto [wall_x, wall_y] = wall.value_or(grid::Cell{-1, -1});
  const auto [least, is_new] =
      least_costs_.try_emplace({start.x, start.y, goal.x, goal.y, wall_x, wall_y}, check::kNoPath);
  if (is_new) {
    astar_.Plan(start, goal);
    if (!astar_.path().empty()) least->second = static_cast<double>(astar_.path().size() - 1);
  }

  std::vector<check::Point> points;
  points.reserve(waypoints.size());
  for (const grid::Cell cell : waypoints) points.push_back({cell.x, cell.y});
  Require(plain_.WalkCost(points) == least->second, "a path is not a shortest one");
  Require(waypoints.empty() ||
              (least->second != check::kNoPath &&
               std::ranges::is_permutation(std::array{waypoints.front(), waypoints.back()},
                                           std::array{start, goal})),
          "a path does not join its trip's ends");
  if (wall.has_value()) Set(*wall, Ground::kOpen);
}

void Referee::Set(grid::Cell cell, Ground ground) {
  grid_[cell] = ground;
  plain_.weights[plain_.IndexOf({cell.x, cell.y})] = ground == Ground::kOpen ? 1 : 0;
}

}  // namespace keiro::bench

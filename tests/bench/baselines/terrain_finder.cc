#include "tests/bench/baselines/terrain_finder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace keiro::baselines {
namespace {

Cost Octile(Voxel offset) {
  return grid::FreeLength(grid::StepRule::kBothSidesOpen, {offset.x, offset.y});
}

int SquaredLength(Voxel offset) { return offset.x * offset.x + offset.y * offset.y; }

auto OctileTo(Voxel goal) {
  return [goal](Voxel voxel) { return Octile(goal - voxel); };
}

auto StopAt(Node end) {
  return [end](Node node, Voxel /*voxel*/) { return node == end; };
}

}  // namespace

template <typename Length, typename Stop>
double TerrainFinder::Search(Voxel start, Length length, Stop stop, Cost most) {
  if (!grid_.IsOpen(start)) return kNoPath;
  const auto estimate = [length, weight = grid_.lightest()](Node /*node*/, Voxel voxel) {
    return weight * length(voxel);
  };
  return ToUserCost(search_.AStar(NodeOf(start), grid_.Steps(), estimate, stop, most));
}

template <bool kBackward, typename Stop>
void TerrainFinder::Flood(std::span<const Node> sources, Stop stop, Cost most) {
  search_.Dijkstra(sources, grid_.lightest() * grid::kStraight, grid_.heaviest() * grid::kDiagonal,
                   grid_.Steps<kBackward>(), stop, most);
}

double TerrainFinder::FindPath(Voxel start, Voxel goal) {
  if (!grid_.IsOpen(start) || !grid_.IsOpen(goal)) return kNoPath;
  if (!grid_.arcs().empty()) return FindPathWithLinks(start, goal);
  return Search(start, OctileTo(goal), StopAt(NodeOf(goal)));
}

double TerrainFinder::FindPathPast(std::span<const grid::Box> boxes, Voxel start, Voxel goal) {
  for (const grid::Box& box : boxes) grid_.Cover(box);
  const double cost = FindPath(start, goal);
  grid_.Uncover();
  return cost;
}

double TerrainFinder::FindPathWithLinks(Voxel start, Voxel goal) {
  const Cost weight = grid_.lightest();
  bool only_stairs = true;
  Cost cheapest_link = grid::kEndless;
  Cost from_last_link = grid::kEndless;
  for (const auto& [entrance, arcs] : grid_.arcs()) {
    for (const auto& [to, cost] : arcs) {
      only_stairs &= Abs(to - grid_.lattice().VoxelOf(entrance)) == Voxel{0, 0, 1};
      cheapest_link = std::min(cheapest_link, cost);
      from_last_link = std::min(from_last_link, cost + weight * Octile(goal - to));
    }
  }
  const auto search = [&](auto estimate) {
    return ToUserCost(
        search_.AStar(NodeOf(start), grid_.StepsAndLinks(), estimate, StopAt(NodeOf(goal))));
  };
  if (only_stairs) {
    return search([=](Node /*node*/, Voxel voxel) {
      return weight * Octile(goal - voxel) + cheapest_link * std::abs(goal.z - voxel.z);
    });
  }
  // A path takes no link, or else walks to its first and from its last.
  return search([=, this](Node node, Voxel voxel) {
    return std::min(weight * Octile(goal - voxel),
                    weight * grid_.LengthToLink(node) + from_last_link);
  });
}

double TerrainFinder::FindPathWithinCost(Voxel start, Voxel goal, double max_cost) {
  return Search(start, OctileTo(goal), StopAt(NodeOf(goal)), grid_.ToLimit(max_cost));
}

double TerrainFinder::FindPathWithinEffort(Voxel start, Voxel goal, int64_t max_effort) {
  const Node end = NodeOf(goal);
  const double cost = Search(start, OctileTo(goal), [&](Node node, Voxel /*voxel*/) {
    return node == end || --max_effort < 0;
  });
  return search_.IsSettled(end) ? cost : kNoPath;
}

double TerrainFinder::FindPathToAny(Voxel start, std::span<const grid::Box> goals) {
  const auto length = [goals](Voxel voxel) {
    Cost least = grid::kEndless;
    for (const grid::Box& goal : goals)
      least = std::min(least, Octile(goal.NearestTo(voxel) - voxel));
    return least;
  };
  return Search(start, length, [goals](Node /*node*/, Voxel voxel) {
    return std::ranges::any_of(goals, [&](const grid::Box& goal) { return goal.Contains(voxel); });
  });
}

double TerrainFinder::Approach(Voxel start, Voxel goal, int within, bool needs_sight) {
  constexpr double kMostOctileOfUnitLine = 1.0824 * grid::kStraight;
  const auto slack = static_cast<Cost>(std::ceil(within * kMostOctileOfUnitLine));
  return Search(
      start, [=](Voxel voxel) { return std::max<Cost>(0, Octile(goal - voxel) - slack); },
      [=, this](Node /*node*/, Voxel voxel) {
        return SquaredLength(goal - voxel) <= within * within &&
               (!needs_sight || grid_.HeaviestOnLine(voxel, goal) != 0);
      });
}

double TerrainFinder::Flee(Voxel start, Voxel threat, int distance) {
  return Search(
      start,
      [=](Voxel voxel) {
        return std::max<Cost>(0, distance * grid::kStraight - Octile(threat - voxel));
      },
      [=](Node /*node*/, Voxel voxel) {
        return SquaredLength(threat - voxel) >= distance * distance;
      });
}

double TerrainFinder::FindPartialPath(Voxel start, Voxel goal) {
  const double cost = FindPathToAny(start, FindNearest(goal));
  return cost == kNoPath ? FloodToward(start, goal) : cost;
}

double TerrainFinder::FloodToward(Voxel start, Voxel goal) {
  if (!grid_.IsOpen(start)) return kNoPath;
  Node best = NodeOf(start);
  int least = SquaredLength(goal - start);
  Flood<false>(std::array{best}, [&](Node node, Voxel voxel) {
    const int remoteness = SquaredLength(goal - voxel);
    if (remoteness < least ||
        (remoteness == least && search_.CostAt(node) < search_.CostAt(best))) {
      least = remoteness;
      best = node;
    }
    return least == 0;
  });
  return ToUserCost(search_.Trace(best));
}

double TerrainFinder::Smooth() {
  const std::span<const Voxel> path = waypoints();
  const auto between = [&](size_t from, size_t to) {
    return static_cast<double>(search_.CostAt(NodeOf(path[to])) -
                               search_.CostAt(NodeOf(path[from])));
  };
  smooth_.assign(1, path.front());
  double total = 0;
  for (size_t from = 0, to = 1; to < path.size(); from = to++) {
    double leg = between(from, to);
    for (; to + 1 < path.size(); ++to) {
      const double line =
          static_cast<double>(grid_.HeaviestOnLine(path[from], path[to + 1]) * grid::kStraight) *
          std::sqrt(SquaredLength(path[to + 1] - path[from]));
      if (line == 0 || line > leg + between(to, to + 1)) break;
      leg = line;
    }
    smooth_.push_back(path[to]);
    total += leg;
  }
  return total * grid_.ToUserCost(1);
}

std::span<const grid::Box> TerrainFinder::FindNearest(Voxel cell) {
  int least = std::numeric_limits<int>::max();
  const auto consider = [&](Voxel offset) {
    if (SquaredLength(offset) > least || !grid_.IsOpen(cell + offset)) return;
    if (std::exchange(least, SquaredLength(offset)) > SquaredLength(offset)) nearest_.clear();
    nearest_.push_back({cell + offset});
  };
  consider({});
  for (int ring = 1; ring * ring <= least; ++ring) {
    for (int along = -ring; along < ring; ++along) {
      consider({along, -ring});
      consider({ring, along});
      consider({-along, ring});
      consider({-ring, -along});
    }
  }
  std::ranges::sort(nearest_, {}, [&](const grid::Box& box) { return NodeOf(box.least); });
  return nearest_;
}

std::vector<double> TerrainFinder::FindCosts(std::span<const Voxel> starts,
                                             std::span<const Voxel> goals) {
  std::vector<bool> is_goal(grid_.lattice().nodes());
  int distinct = 0;
  for (const Voxel goal : goals) {
    distinct += is_goal[NodeOf(goal)] ? 0 : 1;
    is_goal[NodeOf(goal)] = true;
  }
  std::vector<double> costs;
  for (const Voxel start : starts) {
    int left = distinct;
    Flood<false>(std::array{NodeOf(start)},
                 [&](Node node, Voxel /*voxel*/) { return is_goal[node] && --left == 0; });
    for (const Voxel goal : goals) costs.push_back(CostAt(goal));
  }
  return costs;
}

std::vector<TerrainFinder::Reached> TerrainFinder::FindRange(Voxel start, double max_cost) {
  std::vector<Reached> range;
  const auto note = [&, unit = grid_.ToUserCost(1)](Node node, Voxel voxel) {
    range.push_back({voxel, static_cast<double>(search_.CostAt(node)) * unit});
    return false;
  };
  Flood<false>(std::array{NodeOf(start)}, note, grid_.ToLimit(max_cost));
  return range;
}

void TerrainFinder::FindFlowField(std::span<const grid::Box> goals) {
  std::vector<Node> sources;
  for (const grid::Box& goal : goals) {
    goal.ForEach([&](Voxel voxel) {
      if (grid_.IsOpen(voxel)) sources.push_back(NodeOf(voxel));
    });
  }
  Flood<true>(sources, [](Node /*node*/, Voxel /*voxel*/) { return false; });
}

double TerrainFinder::CostAt(Voxel position) const {
  const Node node = NodeOf(position);
  return search_.IsSettled(node) ? grid_.ToUserCost(search_.CostAt(node)) : kNoPath;
}

}  // namespace keiro::baselines

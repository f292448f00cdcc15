#include "tests/server/support/model.h"

#include <algorithm>
#include <memory>

#include "tests/server/support/scene.h"

namespace keiro::test {
namespace {

using route::PathStatus;

using test::PointOf;

check::Point PointOf(grid::Cell cell) { return {cell.x, cell.y}; }

testing::AssertionResult FailureOf(grid::Cell start, grid::Cell goal) {
  return testing::AssertionFailure() << "from " << testing::PrintToString(start) << " to "
                                     << testing::PrintToString(goal) << ": ";
}

}  // namespace

Model::Model(grid::Extent extent, Dice& dice, int depth, int sparseness)
    : extent_(extent),
      depth_(depth),
      terrain_(extent.cells() * depth, '.'),
      blocked_(terrain_.size()) {
  const int noise = dice.OneOf(std::array{0, 0, 1, 3, 10, 20, 30, 42});
  for (char& terrain : terrain_) {
    if (dice.Below(100 * sparseness) < noise) {
      terrain = '#';
    } else if (dice.Below(2 * sparseness) == 1) {
      terrain = 'S';
    }
  }
  for (int walls = dice.Below(12) / (1 + sparseness / 16); walls > 0; --walls) {
    SetTerrain(AreaAtRandom(dice), '#');
  }
}

grid::Rectangle Model::AreaAtRandom(Dice& dice, int percent_long) const {
  const auto side = [&](int room) {
    return 1 + dice.Below(dice.Percent(percent_long) ? room : std::min(room, 2));
  };
  grid::Rectangle area = {dice.CellIn(extent_)};
  area.extent = {side(extent_.width - area.origin.x), side(extent_.height - area.origin.y)};
  if (depth_ == 1) return area;
  area.floor = dice.Below(depth_);
  area.depth = side(depth_ - area.floor);
  return area;
}

grid::Map Model::ToMap(const grid::Profile& profile) const {
  // A map that has had both open terrains keeps its rules through any edit.
  const std::vector<grid::Change> both = {
      grid::SetTerrain{{}, '.'}, grid::SetTerrain{{}, 'S'},
      grid::SetTerrain{{}, static_cast<grid::Terrain>(terrain_[0])}};
  return grid::Map::Create(extent_, terrain_, profile, depth_)->Edit(both).value();
}

check::PlainGrid Model::ToPlainGrid(const grid::Profile& profile) const {
  check::PlainGrid plain = {.width = extent_.width,
                            .height = extent_.height,
                            .weights = {},
                            .diagonals = profile.moves == 8 || profile.moves == 26,
                            .open_sides = 2 - static_cast<int>(profile.corners),
                            .depth = depth_,
                            .flies = profile.moves == 6 || profile.moves == 26,
                            .size = profile.size};
  if (const auto& walking = profile.walking) {
    plain.walking = {walking->height, walking->step_up, walking->drop};
  }
  for (const auto& [id, link] : links_) {
    if (!link.profiles.empty() && std::ranges::count(link.profiles, profile.name) == 0) continue;
    const double cost = link.cost / 1000.0;
    plain.links.push_back({id, PointOf(link.from), PointOf(link.to), cost});
    if (link.both_ways) plain.links.push_back({id, PointOf(link.to), PointOf(link.from), cost});
  }
  for (size_t index = 0; index < terrain_.size(); ++index) {
    const grid::Weight weight = profile.weights[terrain_[index]];
    plain.weights.push_back(blocked_[index] || weight == grid::kBlockedTerrain ? 0
                                                                               : weight / 1000.0);
  }
  for (const auto& [id, area] : obstacles_) {
    for (const int index : IndicesOf(area)) plain.weights[index] = 0;
  }
  return plain;
}

std::vector<grid::Change> Model::EditAtRandom(Dice& dice) {
  std::vector<grid::Change> changes;
  for (int count = 1 + dice.Below(3); count > 0; --count) changes.push_back(ChangeAtRandom(dice));
  return changes;
}

grid::Change Model::Block(grid::Rectangle area) {
  for (const int index : IndicesOf(area)) blocked_[index] = true;
  return grid::Block{area};
}

grid::Change Model::Open(grid::Rectangle area) {
  for (const int index : IndicesOf(area)) {
    blocked_[index] = false;
    if (terrain_[index] == '#') terrain_[index] = '.';
  }
  return grid::Open{area};
}

grid::Change Model::SetTerrain(grid::Rectangle area, char terrain) {
  for (const int index : IndicesOf(area)) terrain_[index] = terrain;
  return grid::SetTerrain{area, static_cast<grid::Terrain>(terrain)};
}

grid::Change Model::PutLink(const grid::Link& link) {
  links_[link.id] = link;
  return grid::PutLink{link};
}

grid::Change Model::RemoveLink(const std::string& id) {
  links_.erase(id);
  return grid::RemoveLink{id};
}

grid::Change Model::ChangeAtRandom(Dice& dice) {
  const grid::Rectangle area = AreaAtRandom(dice);
  switch (dice.Below(5)) {
    case 0:
      return Block(area);
    case 1:
      return Open(area);
    case 2:
      return SetTerrain(area, ".S#"[dice.Below(3)]);
    default: {
      const std::string id = std::to_string(dice.Below(4));
      if (dice.Percent(70) && obstacles_.erase(id) > 0) return grid::RemoveObstacle{id};
      obstacles_[id] = area;
      return grid::PutObstacle{{id, area}};
    }
  }
}

std::vector<int> Model::IndicesOf(grid::Rectangle area) const {
  std::vector<int> indices;
  grid::Box::Of(area).ForEach([&](grid::Voxel at) {
    indices.push_back((at.z * extent_.height + at.y) * extent_.width + at.x);
  });
  return indices;
}

void Maintain(route::Indexes& indexes, const grid::Map& map, const grid::Profile& profile,
              Dice& dice) {
  switch (dice.Below(8)) {
    case 0:
      indexes = IndexesOf(map, profile, 4 << dice.Below(3));
      break;
    case 1:
      indexes.regions =
          std::make_shared<const grid::RegionLabels>(grid::Board(map, profile).ways());
      break;
    case 2:
    case 3:
    case 4:
      if (indexes.landmarks == nullptr) break;
      indexes.landmarks = std::make_shared<const presearch::Landmarks>(
          indexes.landmarks->Repair(grid::Board(map, profile).ways(), {}).value());
      break;
    default:
      break;
  }
}

testing::AssertionResult IsShortestWalk(const check::PlainGrid& plain, grid::Cell start,
                                        grid::Cell goal, std::span<const grid::Cell> path,
                                        double least) {
  auto failure = FailureOf(start, goal);
  if (path.empty() || path.front() != start || path.back() != goal) return failure << "wrong ends";
  std::vector<check::Point> points;
  for (size_t i = 0; i < path.size(); ++i) {
    points.push_back(PointOf(path[i]));
    const bool repeats = i > 0 && path[i] == path[i - 1];
    const bool goes_on =
        i > 1 && UnitStep(path[i] - path[i - 1]) == UnitStep(path[i - 1] - path[i - 2]);
    if (repeats || goes_on) return failure << "waypoint " << i - 1 << " is not a turn";
  }
  const double walked = plain.WalkCost(points);
  return check::SameCost(walked, least) ? testing::AssertionSuccess()
                                        : failure << "the walk costs " << walked;
}

testing::AssertionResult IsExact(const check::PlainGrid& plain, grid::Cell start, grid::Cell goal,
                                 const route::Answer& answer, double cost) {
  PathStatus status = PathStatus::kStartBlocked;
  double least = check::kNoPath;
  if (plain.IsOpen(PointOf(start))) {
    least = plain.CostsFrom(PointOf(start))[plain.IndexOf(PointOf(goal))];
    status = least == check::kNoPath ? PathStatus::kUnreachable : PathStatus::kFound;
    if (!plain.IsOpen(PointOf(goal))) status = PathStatus::kGoalBlocked;
  }
  auto failure = FailureOf(start, goal) << "by layer " << static_cast<int>(answer.layer) << ", ";
  if (answer.status != status) {
    return failure << "status " << static_cast<int>(answer.status) << ", not "
                   << static_cast<int>(status);
  }
  const std::span<const grid::Cell> path = answer.waypoints;
  if (status != PathStatus::kFound) {
    return path.empty() && cost == 0 ? testing::AssertionSuccess() : failure << "it has a path";
  }
  if (!check::SameCost(cost, least)) return failure << "cost " << cost << ", not " << least;
  return IsShortestWalk(plain, start, goal, path, least);
}

}  // namespace keiro::test

#include "client/load/level.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"

namespace keiro::load {
namespace {

constexpr double kStairCost = 8;

std::string StairId(Cell foot) { return absl::StrFormat("stair-%d-%d-%d", foot.x, foot.y, foot.z); }

}  // namespace

Level::Level(Terrain terrain, v1::Profile profile, std::vector<Cell> stairs)
    : terrain_(std::move(terrain)), profile_(std::move(profile)), stairs_(std::move(stairs)) {
  for (const v1::TerrainRule& rule : profile_.terrains()) {
    weights_.at(rule.terrain()) = rule.weight();
    if (rule.weight() > 0) least_weight_ = std::min(least_weight_, rule.weight());
  }
}

bool Level::Fits(Cell position, int size) const {
  const auto [x, y, z] = position;
  if (x < 0 || y < 0 || x + size > width() || y + size > height()) return false;
  return check::Box{{x, y, z}, size, size}.All([&](check::Point p) {
    return WeightAt({p.x, p.y, p.z}) > 0;
  });
}

std::vector<v1::Change> Level::PutStairs() const {
  std::vector<v1::Change> changes;
  changes.reserve(stairs_.size());
  for (const Cell foot : stairs_) {
    changes.push_back(PutLink(StairId(foot), foot, {foot.x, foot.y, foot.z + 1}, kStairCost,
                              {.both_ways = true}));
  }
  return changes;
}

check::PlainGrid Level::GridOf(const check::Box& window) const {
  check::PlainGrid grid = {window.width, window.height, {}};
  grid.depth = window.depth;
  grid.weights.reserve(static_cast<size_t>(grid.width) * grid.height * grid.depth);
  window.ForEach([&](check::Point p) { grid.weights.push_back(WeightAt({p.x, p.y, p.z})); });

  grid.diagonals = profile_.moves() == 8;
  if (profile_.corners() == v1::CORNERS_ONE) grid.open_sides = 1;
  if (profile_.corners() == v1::CORNERS_ALWAYS) grid.open_sides = 0;
  if (const v1::Walking& walking = profile_.walking(); profile_.has_walking()) {
    grid.walking = {static_cast<int>(walking.height()), static_cast<int>(walking.step_up()),
                    static_cast<int>(walking.drop())};
  }
  for (const Cell stair : stairs_) {
    const check::Point foot = check::Point{stair.x, stair.y, stair.z} - window.origin;
    const check::Point head = foot + check::Point{0, 0, 1};
    if (!grid.Contains(foot)) continue;
    grid.links.push_back({StairId(stair), foot, head, kStairCost});
    grid.links.push_back({StairId(stair), head, foot, kStairCost});
  }
  return grid;
}

}  // namespace keiro::load

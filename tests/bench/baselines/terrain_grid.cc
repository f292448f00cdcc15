#include "tests/bench/baselines/terrain_grid.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace keiro::baselines {

TerrainGrid::TerrainGrid(const grid::Shape& shape, std::string_view cells,
                         const grid::Profile& profile, std::span<const grid::Link> links)
    : lattice_(shape), terrain_(lattice_.nodes()) {
  std::array<bool, 256> present = {};
  const char* cell = cells.data();
  shape.box().ForEach([&](Voxel voxel) {
    const auto terrain = static_cast<grid::Terrain>(*cell++);
    if (!profile.CanEnter(terrain)) return;
    terrain_[lattice_.NodeOf(voxel)] = terrain;
    present[terrain] = true;
  });
  for (int terrain = 0; terrain < 256; ++terrain) {
    if (present[terrain]) unit_ = std::gcd(unit_, profile.weights[terrain]);
  }
  for (const grid::Link& link : links) unit_ = std::gcd(unit_, link.cost);
  for (int terrain = 0; terrain < 256; ++terrain) {
    if (present[terrain]) SetWeight(static_cast<grid::Terrain>(terrain), profile.weights[terrain]);
  }
  for (int size = 1; size < profile.size; ++size) Grow();

  for (const grid::Link& link : links) {
    const Cost cost = link.cost / unit_ * grid::kStraight;
    arcs_[lattice_.NodeOf(link.from)].push_back({link.to, cost});
    if (link.both_ways) arcs_[lattice_.NodeOf(link.to)].push_back({link.from, cost});
  }
  if (!links.empty()) MeasureToLinks();
}

// Makes the unit a cell wider: its square is four of the old ones.
void TerrainGrid::Grow() {
  const auto weight = [&](grid::Terrain terrain) {
    return terrain == 0 ? grid::kEndless : prices_[terrain].straight;
  };
  const auto lighter = [&](grid::Terrain a, grid::Terrain b) { return weight(a) < weight(b); };
  lattice_.box().ForEach([&](Voxel voxel) {
    const auto at = [&](Voxel step) { return terrain_[lattice_.NodeOf(voxel + step)]; };
    terrain_[lattice_.NodeOf(voxel)] =
        std::max({at({0, 0}), at({1, 0}), at({0, 1}), at({1, 1})}, lighter);
  });
}

// A chamfer transform: one sweep down the map, and one back up.
void TerrainGrid::MeasureToLinks() {
  to_link_.assign(lattice_.nodes(), std::numeric_limits<uint32_t>::max() / 2);
  for (const auto& [entrance, arcs] : arcs_) to_link_[entrance] = 0;
  for (const bool upward : {false, true}) {
    lattice_.box().ForEach([&](Voxel voxel) {
      const Node node = lattice_.NodeOf(upward ? lattice_.box().most - voxel : voxel);
      for (int behind = upward ? 0 : 4, end = behind + 4; behind < end; ++behind) {
        const Node other =
            node + lattice_.OffsetOf({grid::kSteps[behind].x, grid::kSteps[behind].y});
        to_link_[node] = std::min(
            to_link_[node], to_link_[other] + static_cast<uint32_t>(grid::StepLength(behind)));
      }
    });
  }
}

double TerrainGrid::ToUserCost(Cost cost) const {
  return static_cast<double>(cost) * unit_ / (grid::kStraight * grid::kUnitWeight);
}

Cost TerrainGrid::ToLimit(double user_cost) const {
  return static_cast<Cost>(user_cost * (1 + 5e-7) / ToUserCost(1));  // Root 2 is rounded up.
}

void TerrainGrid::SetWeight(grid::Terrain terrain, grid::Weight weight) {
  const Cost units = weight / unit_;
  prices_[terrain] = {units * grid::kStraight, units * grid::kDiagonal};
  lightest_ = std::min(lightest_, units);
  heaviest_ = std::max(heaviest_, units);
}

void TerrainGrid::Cover(const grid::Box& box) {
  Overlap(box, lattice_.box()).ForEach([&](Voxel voxel) {
    const Node node = lattice_.NodeOf(voxel);
    if (terrain_[node] != 0) covered_.emplace_back(node, std::exchange(terrain_[node], 0));
  });
}

void TerrainGrid::Uncover() {
  for (const auto& [node, terrain] : covered_) terrain_[node] = terrain;
  covered_.clear();
}

Cost TerrainGrid::HeaviestOnLine(Voxel from, Voxel to) const {
  const Voxel size = Abs(to - from);
  const Node across = lattice_.OffsetOf({UnitStep(to - from).x, 0});
  const Node down = lattice_.OffsetOf({0, UnitStep(to - from).y});
  Cost most = 0;
  const auto touch = [&](Node node) {
    most = std::max(most, prices_[terrain_[node]].straight);
    return terrain_[node] != 0;
  };
  // Positive when the segment leaves the cell by its side, and 0 when by its corner.
  int error = size.x - size.y;
  for (Node node = lattice_.NodeOf(from), end = lattice_.NodeOf(to); touch(node);) {
    if (node == end) return most / grid::kStraight;
    if (error == 0 && !(touch(node + across) && touch(node + down))) break;
    node += (error >= 0 ? across : 0) + (error <= 0 ? down : 0);
    error += (error <= 0 ? 2 * size.x : 0) - (error >= 0 ? 2 * size.y : 0);
  }
  return 0;
}

}  // namespace keiro::baselines

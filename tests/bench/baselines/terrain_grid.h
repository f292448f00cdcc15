#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/grid/fixtures.h"
#include "server/grid/profile.h"
#include "server/grid/steps.h"
#include "tests/bench/baselines/best_first.h"
#include "tests/bench/baselines/lattice.h"

namespace keiro::baselines {

// Floors of weighted terrain and their links, for one unit with 8 moves that cuts no corner.
//
// Each position holds the heaviest terrain under the unit, or 0 where it does not fit, so a large
// unit costs a search nothing.
class TerrainGrid {
 public:
  struct Arc {
    Voxel to;
    Cost cost;
  };
  using Arcs = absl::flat_hash_map<Node, std::vector<Arc>>;  // By entrance.

  TerrainGrid(const grid::Shape& shape, std::string_view cells, const grid::Profile& profile,
              std::span<const grid::Link> links);

  const Lattice& lattice() const { return lattice_; }
  bool IsOpen(Voxel position) const {
    return lattice_.box().Contains(position) && terrain_[lattice_.NodeOf(position)] != 0;
  }

  // Weights and costs are in the largest unit that makes them all whole.
  Cost lightest() const { return lightest_; }
  Cost heaviest() const { return heaviest_; }
  double ToUserCost(Cost cost) const;
  Cost ToLimit(double user_cost) const;

  const Arcs& arcs() const { return arcs_; }
  // The length of the way to the nearest entrance of a link, were nothing blocked.
  Cost LengthToLink(Node node) const { return to_link_[node]; }

  // `weight` must be a whole number of units.
  void SetWeight(grid::Terrain terrain, grid::Weight weight);
  // Blocks positions, until the next Uncover.
  void Cover(const grid::Box& box);
  void Uncover();

  // The largest weight that the segment between two centres touches, or 0 if it touches a wall.
  Cost HeaviestOnLine(Voxel from, Voxel to) const;

  // The steps from a position, or with `kBackward` to it, as BestFirst takes them.
  template <bool kBackward = false>
  auto Steps() const {
    return [terrain = terrain_.data(), prices = prices_.data(), lattice = lattice_](
               Node node, Voxel voxel, auto offer) {
      const auto step = [&](int x, int y) {
        const Node next = node + lattice.OffsetOf({x, y});
        if (terrain[next] == 0) return false;
        const Prices& price = prices[terrain[kBackward ? node : next]];
        offer(next, voxel + Voxel{x, y}, x != 0 && y != 0 ? price.diagonal : price.straight);
        return true;
      };
      const bool east = step(1, 0);
      const bool west = step(-1, 0);
      const bool south = step(0, 1);
      const bool north = step(0, -1);
      if (south && east) step(1, 1);
      if (south && west) step(-1, 1);
      if (north && east) step(1, -1);
      if (north && west) step(-1, -1);
    };
  }

  auto StepsAndLinks() const {
    return [this, steps = Steps()](Node node, Voxel voxel, auto offer) {
      steps(node, voxel, offer);
      if (to_link_[node] != 0) return;
      for (const Arc& arc : arcs_.at(node)) {
        if (IsOpen(arc.to)) offer(lattice_.NodeOf(arc.to), arc.to, arc.cost);
      }
    };
  }

 private:
  struct Prices {
    Cost straight = 0;
    Cost diagonal = 0;
  };

  void Grow();
  void MeasureToLinks();

  Lattice lattice_;
  grid::Weight unit_ = 0;
  Cost lightest_ = grid::kEndless;
  Cost heaviest_ = 0;
  std::array<Prices, 256> prices_ = {};
  std::vector<grid::Terrain> terrain_;
  std::vector<std::pair<Node, grid::Terrain>> covered_;
  Arcs arcs_;
  std::vector<uint32_t> to_link_;  // Empty with no links.
};

}  // namespace keiro::baselines

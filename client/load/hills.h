// The ground of the `colony` scenario.
#pragma once

#include <cstdint>
#include <vector>

#include "client/load/random.h"
#include "client/load/referee.h"
#include "keiro/client.h"

namespace keiro::load {

// Rolling hills of rock, with walls and pillars that nobody can climb, and sealed caves. Immutable,
// so threads may share it.
class Hills {
 public:
  // Everything lies within a square plot of this side.
  static constexpr int kPlotSide = 4;

  // `side` is a multiple of that.
  Hills(int side, Random& random);

  const Terrain& terrain() const { return terrain_; }
  int plots() const { return static_cast<int>(order_.size()); }

  // The voxel above some open ground.
  Cell AnyFooting(Random& random) const;

  // Rock that cannot be come within a voxel of: the floor of a cave, or the top of a pillar.
  Cell AnyCutOffRock(Random& random) const;

  // A pit or a hut. No plot has a second until each has had one.
  Patch Work(uint64_t number) const;

 private:
  int& HeightAt(int x, int y) { return heights_[y * side_ + x]; }
  int HeightAt(int x, int y) const { return heights_[y * side_ + x]; }
  void Decorate(Cell corner, Random& random);

  int side_;
  Terrain terrain_;
  std::vector<int> heights_;  // By column: the first voxel above the hill.
  std::vector<Cell> order_;   // The corners of the plots that are open ground, shuffled.
  std::vector<Cell> cut_off_;
};

}  // namespace keiro::load

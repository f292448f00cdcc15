#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "server/grid/profile.h"
#include "tests/bench/baselines/best_first.h"
#include "tests/bench/baselines/lattice.h"

namespace keiro::baselines {

// A* among voxels that all weigh 1, for a unit of size 1 that flies or walks and cuts no corner.
// Where its body fits is worked out ahead, one bit a voxel.
class VoxelFinder {
 public:
  VoxelFinder(const grid::Shape& shape, std::string_view cells, const grid::Profile& profile);

  // Between two positions where the unit can be. The cost is as users count it, or kNoPath.
  double FindPath(Voxel start, Voxel goal);

 private:
  bool Fits(Node node) const { return (fits_[node / 8] >> node % 8 & 1) != 0; }
  // Where it fits in the 3x3 square round a node, row after row from the lowest bit.
  uint32_t FitsAround(Node node) const;

  template <typename Offer>
  void FlyStraight(Node node, Voxel voxel, Offer offer) const;
  template <typename Offer>
  void Fly(Node node, Voxel voxel, Offer offer) const;
  template <typename Offer>
  void Walk(Node node, Voxel voxel, Offer offer) const;

  Lattice lattice_;
  grid::Profile profile_;
  std::vector<uint8_t> fits_;
  BestFirst search_;
};

}  // namespace keiro::baselines

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/grid/bitboard.h"
#include "server/presearch/landmarks.h"

namespace keiro::pathset {

// A set of open cells, with landmarks made to give bounds on it although they do not cover it all.
//
// The cells that they do not cover form patches. Crossing a patch, from one cell of its rim to
// another, may change a cost map by more than the way is long. That excess, summed over the
// patches, is the most by which the cost map can overstate any distance.
class Ground {
 public:
  // `landmarks` may be null, and must outlive it.
  Ground(grid::Bitboard open, grid::StepRule rule, const presearch::Landmarks* landmarks);

  const grid::Bitboard& open() const { return open_; }
  grid::StepRule rule() const { return rule_; }

  // Null if there are none, or they are so far behind as to be useless. The rest needs them.
  const presearch::Landmarks* landmarks() const { return landmarks_; }

  grid::Cost ErrorOf(int cost_map) const { return errors_[cost_map]; }

  // The covered cells round the patch of an uncovered one.
  std::span<const grid::Node> RimOf(grid::Node node) const { return rims_[patches_.at(node)]; }

 private:
  void AddPatch(grid::Node first);

  grid::Bitboard open_;
  grid::StepRule rule_;
  const presearch::Landmarks* landmarks_;
  std::vector<grid::Cost> errors_;
  absl::flat_hash_map<grid::Node, size_t> patches_;
  std::vector<std::vector<grid::Node>> rims_;  // By patch.
};

}  // namespace keiro::pathset

#pragma once

#include <cstddef>
#include <cstdint>

#include "server/grid/shape.h"

namespace keiro::baselines {

using grid::Voxel;
using Node = uint32_t;

// Numbers the voxels of a map and of a border round it, so that no step needs a bounds check.
class Lattice {
 public:
  explicit Lattice(const grid::Shape& shape)
      : box_(shape.box()), pitch_(shape.floor().width + 2), rows_(shape.floor().height + 2) {}

  const grid::Box& box() const { return box_; }
  size_t nodes() const { return size_t{pitch_} * rows_ * (box_.size().z + 2); }

  // What a step adds to a node. The sum wraps round.
  Node OffsetOf(Voxel step) const { return (step.z * rows_ + step.y) * pitch_ + step.x; }
  Node NodeOf(Voxel voxel) const { return OffsetOf(voxel + Voxel{1, 1, 1}); }
  Voxel VoxelOf(Node node) const {
    const Node row = node / pitch_;
    return {static_cast<int>(node % pitch_) - 1, static_cast<int>(row % rows_) - 1,
            static_cast<int>(row / rows_) - 1};
  }

 private:
  grid::Box box_;
  Node pitch_;
  Node rows_;
};

}  // namespace keiro::baselines

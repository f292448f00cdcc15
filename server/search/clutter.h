#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/grid/shape.h"
#include "server/grid/ways.h"

namespace keiro::search {

// Which small cubes of a voxel map have no blocked voxel in them or beside them, so that a line
// crosses each with one look.
class Clutter {
 public:
  static constexpr int kSide = 4;

  explicit Clutter(const grid::Ways& ways);

  // Follows a voxel that opened or closed.
  void Update(grid::Voxel voxel, bool open);

  bool IsClear(grid::Voxel voxel) const {
    return blocked_[IndexOf({voxel.x / kSide, voxel.y / kSide, voxel.z / kSide})] == 0;
  }

 private:
  size_t IndexOf(grid::Voxel cube) const {
    return (static_cast<size_t>(cube.z) * cubes_.y + cube.y) * cubes_.x + cube.x;
  }

  grid::Box map_;
  grid::Voxel cubes_;
  std::vector<uint8_t> blocked_;  // By cube: how many voxels are, in it and beside it.
};

}  // namespace keiro::search

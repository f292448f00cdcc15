#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/grid/rules.h"
#include "server/grid/shape.h"

namespace keiro::search {

// Places, each with a length that is added on going through it, to be compared many at a time in
// vector instructions. Lengths are those of an empty map, cut off so that they fit 32 bits.
class Portals {
 public:
  static constexpr int32_t kLongest = 1'000'000'000;  // Of the lengths that are given.
  static constexpr int32_t kWidestGap =
      1 << 14;  // A wider one, or one between floors, counts as this.

  Portals(const grid::Rules& rules, size_t capacity);

  void Add(grid::Voxel place, int32_t length);
  size_t size() const { return lengths_.size(); }

  // The shortest way from any of `positions` to a portal and through it. Where units keep to
  // floors, it looks only at the portals on theirs, and those must have been added floor by floor.
  // There must be a portal.
  int32_t Shortest(const grid::Box& positions) const;

  // Lowers each of `best`, which has one for each portal, to the way through that portal, on to
  // `place`, and then `rest` more. Returns the least of them. One that is negative is left out.
  int32_t Lower(grid::Voxel place, int32_t rest, int32_t* best) const;

  // What the vector functions are given.
  struct Arrays {
    size_t size;
    std::array<const int32_t*, 3> axes;
    const int32_t* lengths;
    std::array<int32_t, 3> scales;  // Of the longest, the middle and the shortest side of a gap.
  };
  struct Functions {
    int32_t (*shortest)(const Arrays& portals, const grid::Box& positions);
    int32_t (*lower)(const Arrays& portals, grid::Voxel place, int32_t rest, int32_t* best);
  };

 private:
  Arrays arrays() const {
    return {size(), {axes_[0].data(), axes_[1].data(), axes_[2].data()}, lengths_.data(), scales_};
  }
  grid::Voxel Stretched(grid::Voxel voxel) const {
    return {voxel.x, voxel.y, voxel.z * floor_height_};
  }

  Functions functions_;
  std::array<int32_t, 3> scales_ = {};
  int floor_height_;
  std::array<std::vector<int32_t>, 3> axes_;
  std::vector<int32_t> lengths_;
};

}  // namespace keiro::search

// Maps with several floors.

#pragma once

#include <algorithm>
#include <cstdint>

#include "server/grid/cell.h"

namespace keiro::grid {

// Maps are stored in squares of this many cells a side: one bit a cell makes a 64-bit word.
inline constexpr int kTileSide = 8;

// A cell by its three coordinates, as users name it, or the offset from one to another.
struct Voxel {
  int x = 0;
  int y = 0;
  int z = 0;

  friend constexpr bool operator==(Voxel, Voxel) = default;
  friend constexpr Voxel operator+(Voxel a, Voxel b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Voxel operator-(Voxel a, Voxel b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Voxel operator*(Voxel a, int n) { return {a.x * n, a.y * n, a.z * n}; }

  // These work on each coordinate by itself.
  friend constexpr Voxel Min(Voxel a, Voxel b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
  }
  friend constexpr Voxel Max(Voxel a, Voxel b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
  }
  friend constexpr Voxel Abs(Voxel a) { return Max(a, a * -1); }

  // As for a Cell.
  friend constexpr Voxel UnitStep(Voxel offset) {
    return Max(Min(offset, {1, 1, 1}), {-1, -1, -1});
  }
  friend constexpr int StepCount(Voxel line) {
    return std::max({Abs(line).x, Abs(line).y, Abs(line).z});
  }
  friend constexpr bool IsLine(Voxel offset) {
    return UnitStep(offset) * StepCount(offset) == offset;
  }
};

// The voxels from one corner to the opposite one, both included.
struct Box {
  Voxel least;
  Voxel most = least;

  // Whatever lies far off every map is drawn in, so that sums of coordinates cannot overflow.
  static constexpr Box Of(const Rectangle& area) {
    return Of({area.origin.x, area.origin.y, area.floor}, area.extent.width, area.extent.height,
              area.depth);
  }
  static constexpr Box Of(Voxel origin, int64_t width, int64_t height, int64_t depth) {
    constexpr int64_t kFar = 1 << 24;
    const auto at = [&](int64_t beyond) {
      const auto along = [&](int first, int64_t size) {
        return static_cast<int>(std::clamp(first + beyond * (size - 1), -kFar, kFar));
      };
      return Voxel{along(origin.x, width), along(origin.y, height), along(origin.z, depth)};
    };
    return {at(0), at(1)};
  }

  constexpr bool empty() const { return Min(least, most) != least; }
  constexpr Voxel size() const { return most - least + Voxel{1, 1, 1}; }
  constexpr int64_t cells() const { return empty() ? 0 : int64_t{size().x} * size().y * size().z; }
  constexpr Voxel NearestTo(Voxel voxel) const { return Max(least, Min(most, voxel)); }
  constexpr bool Contains(Voxel voxel) const { return NearestTo(voxel) == voxel; }

  // Calls `visit(first)` with the first voxel of each row, in the order of the map.
  template <typename Visit>
  void ForEachRow(Visit visit) const {
    for (int z = least.z; z <= most.z && least.x <= most.x; ++z) {
      for (int y = least.y; y <= most.y; ++y) visit(Voxel{least.x, y, z});
    }
  }
  template <typename Visit>
  void ForEach(Visit visit) const {
    ForEachRow([&](Voxel voxel) {
      for (; voxel.x <= most.x; ++voxel.x) visit(voxel);
    });
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
  friend constexpr Box Overlap(const Box& a, const Box& b) {
    return {Max(a.least, b.least), Min(a.most, b.most)};
  }
  friend constexpr Box Hull(const Box& a, const Box& b) {
    return {Min(a.least, b.least), Max(a.most, b.most)};
  }
  // How far apart their nearest voxels are along each axis.
  friend constexpr Voxel Gap(const Box& a, const Box& b) {
    return Max(Max(a.least - b.most, b.least - a.most), {});
  }
};

// The size of a map, and how its floors lie on one *sheet*: each below the last, from the top of a
// tile, with at least one row between them that is never open.
//
// A Cell is a place on the sheet. So whatever works on one floor works on them all, and floors are
// joined only by links and by the moves of units that fly or walk among voxels.
class Shape {
 public:
  constexpr Shape(Extent floor, int depth)
      : floor_(floor), depth_(depth), stride_((floor.height / kTileSide + 1) * kTileSide) {}

  Extent floor() const { return floor_; }
  int depth() const { return depth_; }
  int64_t cells() const { return floor_.cells() * depth_; }
  Box box() const { return {{}, {floor_.width - 1, floor_.height - 1, depth_ - 1}}; }

  Extent sheet() const { return {floor_.width, (depth_ - 1) * stride_ + floor_.height}; }
  // The rows of the sheet from one floor to the next.
  int stride() const { return stride_; }

  // Of a voxel on the map, or an offset.
  Cell CellOf(Voxel voxel) const { return {voxel.x, voxel.y + voxel.z * stride_}; }
  // Of any voxel. One that is off the map gives a cell that is off the sheet.
  Cell Place(Voxel voxel) const {
    if (depth_ == 1 && voxel.z == 0) return {voxel.x, voxel.y};
    return box().Contains(voxel) ? CellOf(voxel) : Cell{-1, -1};
  }
  Voxel VoxelOf(Cell cell) const {
    if (depth_ == 1) return {cell.x, cell.y, 0};
    return {cell.x, cell.y % stride_, cell.y / stride_};
  }

  friend constexpr bool operator==(const Shape&, const Shape&) = default;

 private:
  Extent floor_;
  int depth_;
  int stride_;
};

}  // namespace keiro::grid

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "server/grid/board.h"
#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/grid/shape.h"
#include "server/grid/terrain_set.h"

namespace keiro::search {

// As below, and several times as quick, between two cells of one floor.
template <typename Visit>
bool ForEachTouchedOnFloor(grid::Voxel at, grid::Voxel to, Visit visit) {
  const grid::Voxel size = Abs(to - at);
  const grid::Voxel sign = UnitStep(to - at);
  // Above 0 if the segment next leaves its cell sideways, and 0 if by the corner.
  for (int lean = size.x - size.y; visit(at);) {
    if (at == to) return true;
    if (lean == 0 && !(visit({at.x + sign.x, at.y, at.z}) && visit({at.x, at.y + sign.y, at.z})))
      return false;
    const int sideways = static_cast<int>(lean >= 0);
    const int downward = static_cast<int>(lean <= 0);
    at = at + grid::Voxel{sign.x * sideways, sign.y * downward, 0};
    lean += 2 * (size.x * downward - size.y * sideways);
  }
  return false;
}

// Calls `visit(voxel)` for each voxel that the segment between two centres touches, even at a
// corner, until it returns false. Returns whether it never did.
template <typename Visit>
bool ForEachTouched(grid::Voxel from, grid::Voxel to, Visit visit) {
  if (from.z == to.z) return ForEachTouchedOnFloor(from, to, visit);
  const grid::Voxel size = Abs(to - from);
  const grid::Voxel sign = UnitStep(to - from);
  // When the segment next leaves a voxel along each axis, in a unit that makes those times whole.
  const int64_t whole = int64_t{std::max(size.x, 1)} * std::max(size.y, 1) * std::max(size.z, 1);
  const auto half_voxel = [&](int voxels) { return voxels == 0 ? 2 * whole : whole / voxels; };
  const std::array<int64_t, 3> half = {half_voxel(size.x), half_voxel(size.y), half_voxel(size.z)};
  std::array<int64_t, 3> next = half;
  for (grid::Voxel at = from; visit(at);) {
    if (at == to) return true;
    const int64_t soonest = std::min({next[0], next[1], next[2]});
    const auto crosses = [&](int axis) {
      const int crossed = static_cast<int>(next[axis] == soonest);
      next[axis] += 2 * half[axis] * crossed;
      return crossed;
    };
    const grid::Voxel step = {sign.x * crosses(0), sign.y * crosses(1), sign.z * crosses(2)};
    if (Abs(step).x + Abs(step).y + Abs(step).z > 1) {
      bool clear = true;
      grid::Box{Min(at, at + step), Max(at, at + step)}.ForEach(
          [&](grid::Voxel beside) { clear = clear && visit(beside); });
      if (!clear) return false;
    }
    at = at + step;
  }
  return false;
}

// What can be seen on one version of a map, past the terrains that a profile can enter. It reads
// the map itself, which must outlive it, so any profile's sight is at hand. Immutable.
class Sight {
 public:
  Sight(const grid::Map& map, const grid::TerrainSet& see_through, bool between_floors)
      : map_(&map), see_through_(see_through), between_floors_(between_floors) {}

  // Between two cells of the map.
  bool IsClear(grid::Voxel from, grid::Voxel to) const {
    int64_t looked_at = 0;
    return IsClear(from, to, std::nullopt, looked_at);
  }
  // The same, where the cells of `ignored` hide nothing. It counts the cells that it looks at.
  bool IsClear(grid::Voxel from, grid::Voxel to, const std::optional<grid::Box>& ignored,
               int64_t& looked_at) const;

 private:
  const grid::Map* map_;
  grid::TerrainSet see_through_;
  bool between_floors_;
};

// Whether the positions of a board that is laid out for `unit` are just what `seer` sees through.
bool ShowsSight(const grid::Profile& unit, const grid::Profile& seer);

// The same as Sight::IsClear on such a board, and several times as quick.
bool IsInSight(const grid::Board& board, grid::Voxel from, grid::Voxel to);

}  // namespace keiro::search

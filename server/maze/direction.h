// The steps of a maze.

#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "server/grid/random.h"
#include "server/grid/shape.h"

namespace keiro::maze {

using grid::Random;
using grid::Voxel;

// Two for each axis, of which the first leads along it.
enum Direction : uint8_t { kEast, kWest, kSouth, kNorth, kUp, kDown };
inline constexpr int kDirections = 6;

inline constexpr std::array<Voxel, kDirections> kOffsets = {
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

constexpr Direction Opposite(Direction direction) { return static_cast<Direction>(direction ^ 1); }
constexpr Direction Along(int axis) { return static_cast<Direction>(2 * axis); }

// A set of directions, one bit each.
using Ways = unsigned;
inline constexpr Ways kEveryWay = (1U << kDirections) - 1;
constexpr Ways Way(Direction direction) { return 1U << direction; }

template <typename Visit>
void ForEachWay(Ways ways, Visit visit) {
  for (; ways != 0; ways &= ways - 1) visit(static_cast<Direction>(std::countr_zero(ways)));
}

// The steps between two rooms where nothing is in the way.
constexpr int StepsApart(Voxel a, Voxel b) {
  const Voxel gap = Abs(a - b);
  return gap.x + gap.y + gap.z;
}

// Where a trip through a maze begins and ends.
struct Ends {
  Voxel start;
  Voxel goal;
};

}  // namespace keiro::maze

// The generators. Each opens doors in rooms that have none, until all are joined, and in any number
// of dimensions. One that is interrupted leaves its work unfinished.

#pragma once

#include <cstddef>
#include <cstdint>

#include "server/grid/random.h"
#include "server/maze/rooms.h"

namespace keiro::maze {

// These open one door fewer than there are rooms, so the maze is perfect.

void CarveAldousBroder(Rooms& rooms, Random& random);
// `branching` is the chance of growing from any room that may still grow, rather than the newest.
void CarveGrowingTree(Rooms& rooms, double branching, Random& random);
void CarvePrim(Rooms& rooms, Random& random);
void CarveDivision(Rooms& rooms, Random& random);
void CarveSidewinder(Rooms& rooms, Random& random);

// Opens each wall that joins two parts, in order of its rank. Of equals, the one whose room, and
// then whose axis, comes first.
void CarveKruskal(Rooms& rooms, uint64_t key);
// Of the wall between a room and the one before it on an axis.
constexpr uint32_t RankOfWall(uint64_t key, Room room, int axis) {
  return static_cast<uint32_t>(
      grid::Scramble(key + (uint64_t{room} * 4 + axis) * Random::kStride) >> 32);
}

// Kabe's maze, which has loops.
void CarveDecoy(Rooms& rooms, Random& random);

}  // namespace keiro::maze

// Reading any map as a maze.

#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "server/grid/ways.h"
#include "server/maze/rooms.h"

namespace keiro::maze {

// The top left cell inside the border, on the top floor, and the bottom right one on the lowest.
Ends InnerCorners(const grid::Shape& shape);

// The ends that are given, which must be open, and those corners for any that are not. If such a
// corner is a wall, the first or the last open cell stands for it.
absl::StatusOr<Ends> EndsOn(const grid::Ways& map, std::optional<Voxel> start,
                            std::optional<Voxel> goal);

// A maze to explore.
struct Labyrinth {
  // By its rooms, if the map is laid out as a generated maze and both ends are rooms. Otherwise
  // every cell is a room.
  static absl::StatusOr<Labyrinth> Of(const grid::Ways& map, Ends ends);

  // In steps, by breadth-first search. None if there is no route.
  absl::StatusOr<std::optional<int64_t>> FindShortest() const;

  Rooms rooms;
  Ends ends;       // Among the rooms.
  int stride = 1;  // The cells that a step crosses.
};

}  // namespace keiro::maze

// What a game tells its pursuit. The API's TickPursuitRequest says what each part means.

#pragma once

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "server/grid/board.h"
#include "server/grid/shape.h"

namespace keiro::pursuit {

struct PillCells {
  // Fails if one is off the map. One under a wall is only out of reach.
  absl::Status Check(const grid::Shape& shape) const;

  std::vector<grid::Voxel> pills;
  std::vector<grid::Voxel> power_pills;
};

struct Sighting {
  struct Chaser {
    grid::Voxel cell;
    std::optional<grid::Voxel> came_from = std::nullopt;
    int frightened = 0;
    int away = 0;
  };

  // Fails unless it is possible on `board`, and has so many chasers.
  absl::Status Check(const grid::Board& board, int expected_chasers) const;

  grid::Voxel target;
  std::vector<Chaser> chasers;
  std::optional<PillCells> pills = std::nullopt;
};

// Fails, naming `what` is there, unless `cell` is on the map.
absl::Status CheckPlace(const grid::Shape& shape, absl::string_view what, grid::Voxel cell);

}  // namespace keiro::pursuit

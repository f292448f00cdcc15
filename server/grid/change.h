// The steps of an edit.

#pragma once

#include <string>
#include <variant>

#include "server/grid/cell.h"
#include "server/grid/obstacles.h"
#include "server/grid/profile.h"

namespace keiro::grid {

// Puts a one-cell obstacle, which needs no id, on each cell.
struct Block {
  Rectangle area;
};

// Removes what Block put there, and turns terrain that the map's profile blocks into `.`.
struct Open {
  Rectangle area;
};

struct SetTerrain {
  Rectangle area;
  Terrain terrain = 0;
};

// Adds an obstacle, or moves the one that has its id.
struct PutObstacle {
  Obstacle obstacle;
};

struct RemoveObstacle {
  std::string id;
};

using Change = std::variant<Block, Open, SetTerrain, PutObstacle, RemoveObstacle>;

}  // namespace keiro::grid

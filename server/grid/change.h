// The steps of an edit.

#pragma once

#include <memory>
#include <string>
#include <variant>

#include "server/grid/cell.h"
#include "server/grid/fixtures.h"
#include "server/grid/profile.h"

namespace keiro::grid {

// Puts a one-cell obstacle, which needs no id, on each cell.
struct Block {
  Rectangle area;
};

// Removes what Block put there, and turns terrain that the default profile blocks into `.`.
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

// Adds a link, or replaces the one that has its id.
struct PutLink {
  Link link;
};

struct RemoveLink {
  std::string id;
};

// Changes a profile, and adds it if it is new.
struct SetProfile {
  std::shared_ptr<const Overrides> overrides;  // Apart, since it is large and an edit may be long.
};

struct RemoveProfile {
  std::string name;
};

using Change = std::variant<Block, Open, SetTerrain, PutObstacle, RemoveObstacle, PutLink,
                            RemoveLink, SetProfile, RemoveProfile>;

}  // namespace keiro::grid

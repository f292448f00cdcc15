// The changes that make up an edit, for Client::EditMap.
#pragma once

#include <string>

#include "keiro/cell.h"
#include "keiro/v1/map_service.pb.h"

namespace keiro {

// Puts a one-cell obstacle, which needs no id, on each cell.
v1::Change Block(Rectangle area);

// Undoes Block, and turns blocked terrain into `.`. Obstacles with ids stay.
v1::Change Open(Rectangle area);

// Repaints the terrain, beneath any obstacles. The map's profile must know `terrain`.
v1::Change SetTerrain(Rectangle area, char terrain);

// Adds an obstacle, or moves the one that has this id.
v1::Change PutObstacle(const std::string& id, Rectangle area);

// Removes an obstacle, uncovering what was beneath.
v1::Change RemoveObstacle(const std::string& id);

}  // namespace keiro

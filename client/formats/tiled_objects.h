// Reads the objects of a Tiled object layer.
//
// An object has its properties and "class:NAME". Text is left out. Tile objects and instances of
// templates take their shapes from other files, and are kept only so that they can be refused.
#pragma once

#include <vector>

#include "client/formats/document.h"
#include "client/formats/layered_map.h"

namespace keiro::formats {

// `corner` is the tile at the map's top left. A value of the wrong kind fails the document.
std::vector<Object> ReadObjects(const Node& layer, const Placement& placement, Vector corner);

}  // namespace keiro::formats

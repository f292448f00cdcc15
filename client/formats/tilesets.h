// What a Tiled map's tilesets say of its tiles.
#pragma once

#include <cstdint>
#include <map>

#include "absl/status/statusor.h"
#include "client/formats/document.h"
#include "client/formats/layered_map.h"
#include "client/formats/sources.h"

namespace keiro::formats {

// Adds the properties of a tile or a layer, over any of the same name. Each is labelled
// "property:NAME=VALUE", and also "property:NAME" unless it is false, 0 or empty.
void AddProperties(const Node& properties, Traits& traits);

// The same for a tile or an object, with its "class:NAME".
void AddClassAndProperties(const Node& owner, Traits& traits);

// By global id, the traits of each tile that has any: properties, "class:NAME" and "shape".
absl::StatusOr<std::map<uint32_t, Traits>> ReadTilesets(const Node& map, Sources& sources);

}  // namespace keiro::formats

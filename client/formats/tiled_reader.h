// Reads Tiled maps (doc.mapeditor.org/en/stable/reference/tmx-map-format), orthogonal or isometric.
//
// A value is a global tile id without its flip bits. A tile has the traits of tilesets.h and an
// object those of tiled_objects.h. Both have the label "layer:NAME" for their layer and for each
// group around that. Hidden ones count. An infinite map is cut to the tiles of all its layers.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/document.h"
#include "client/formats/layered_map.h"
#include "client/formats/sources.h"

namespace keiro::formats {

struct TiledOptions {
  std::vector<std::string> layers = {};  // The layers or groups to keep. Empty for all.
  bool needs_tilesets = true;            // If not, one that cannot be read is no error.
};

bool IsTiledMap(const Node& root);

absl::StatusOr<LayeredMap> ReadTiled(const Node& root, const TiledOptions& options,
                                     Sources& sources);

}  // namespace keiro::formats

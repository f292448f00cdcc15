// Reads maps that have one printable ASCII character a cell: plain rows, or rows below a Moving AI
// header (movingai.com/benchmarks/formats.html). Reads voxel maps too: see voxel_reader.h.
//
// Blank lines, trailing spaces, the keywords' letter case and a title above the header make no
// difference. What a character means is not decided here, but by the server.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/map_file.h"

namespace keiro::formats {

struct MapSyntax {
  // Spaces at the end of a row are then cells, and an empty line between rows is an error.
  bool space_is_terrain = false;
};

// Errors are "FILE:LINE: cause".
absl::StatusOr<MapFile> ParseMap(absl::string_view file, std::string text, MapSyntax syntax = {});

}  // namespace keiro::formats

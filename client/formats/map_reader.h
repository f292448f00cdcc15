// Reads maps that have one printable ASCII character a cell: plain rows, or rows below a Moving AI
// header (movingai.com/benchmarks/formats.html).
//
// Blank lines, trailing spaces, the keywords' letter case and a title above the header make no
// difference. What a character means is not decided here, but by the server.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace keiro::formats {

struct MapFile {
  uint32_t width = 0;
  uint32_t height = 0;
  std::string cells;           // Row after row from the top.
  std::vector<int> row_lines;  // For each row, its line in the file.
};

struct MapSyntax {
  // Spaces at the end of a row are then cells, and an empty line between rows is an error.
  bool space_is_terrain = false;
};

// Errors are "FILE:LINE: cause".
absl::StatusOr<MapFile> ParseMap(absl::string_view file, std::string text, MapSyntax syntax = {});
absl::StatusOr<MapFile> ReadMap(const std::string& path, MapSyntax syntax = {});

}  // namespace keiro::formats

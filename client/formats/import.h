// Reads a map from files of any format.
//
// A file's ending says what it is. If that is not one of Tiled's, LDtk's, .png, .csv or .tsv, its
// content does: a PNG image, a JSON or XML document, numbers if there is a legend, or else
// characters.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "client/formats/legend.h"
#include "client/formats/map_file.h"
#include "client/formats/sources.h"

namespace keiro::formats {

struct ImportOptions {
  Legend legend = {};
  std::vector<std::string> layers = {};  // Tiled: those to read, or all. LDtk: the one to read.
  std::string level = {};                // LDtk.
  std::string terrains = {};             // Those that the map's profile has rules for.

  // These override the file's placement, or make one. A cell size alone scales the origin too.
  std::optional<Vector> origin = std::nullopt;
  std::optional<Vector> cell_size = std::nullopt;
  bool isometric = false;
};

enum class FileType { kUnknown, kCharacters, kCsv, kPng, kDocument };

// What a file's name says that it is.
FileType FileTypeOf(const std::string& path);

// Reads one file a floor, lowest first, all of one size. A voxel map must be the only file. Fails
// with FAILED_PRECONDITION on a sound document that is not a map, such as a tileset.
absl::StatusOr<MapFile> ImportMap(absl::Span<const std::string> paths, const ImportOptions& options,
                                  Sources& sources);

}  // namespace keiro::formats

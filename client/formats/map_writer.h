// Writes maps that map_reader.h reads back.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace keiro::formats {

enum class MapFormat { kPlainRows, kMovingAi, kVoxels, kPng };

// The format that a file's name asks for: .txt for plain rows, .map for Moving AI, .3dmap for
// Moving AI voxels, and .png for an image, which is not text: see png_file.h.
absl::StatusOr<MapFormat> MapFormatOf(const std::string& path);

// The text of a map, given as whole floors of `width` by `height` cells. Rows must be of one floor,
// and fail if a cell is not printable. Voxels fail unless each is kOpenTerrain or kWallTerrain.
absl::StatusOr<std::string> FormatMap(MapFormat format, uint32_t width, uint32_t height,
                                      absl::string_view cells);

}  // namespace keiro::formats

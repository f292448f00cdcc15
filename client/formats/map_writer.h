// Writes maps that map_reader.h reads back.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace keiro::formats {

enum class MapFormat { kPlainRows, kMovingAi };

// The format that a file's name asks for: .txt for plain rows, .map for Moving AI.
absl::StatusOr<MapFormat> MapFormatOf(const std::string& path);

// The text of a map, given as whole rows of `width` cells. Fails if a cell is not printable.
absl::StatusOr<std::string> FormatMap(MapFormat format, uint32_t width, absl::string_view cells);

}  // namespace keiro::formats

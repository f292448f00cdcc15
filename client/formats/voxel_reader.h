// Reads Moving AI voxel maps: the line "voxel X Y Z", then "x y z" for each blocked voxel.
//
// Spaces, tabs, commas or semicolons may separate the numbers.
#pragma once

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "client/formats/map_file.h"
#include "client/formats/text_file.h"

namespace keiro::formats {

// The lines from a voxel map's header on, or none if this is not a voxel map.
absl::Span<const Line> FindVoxelMap(absl::Span<const Line> lines);

// Parses what FindVoxelMap found. The size is checked before any memory is taken for it.
absl::StatusOr<MapFile> ParseVoxelMap(absl::string_view file, absl::Span<const Line> lines);

}  // namespace keiro::formats

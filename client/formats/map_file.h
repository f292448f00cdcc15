// A map, as read from files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace keiro::formats {

// The server's limit on a map's width, height and depth.
inline constexpr size_t kMaxSide = 65535;

// How far down a file its header may begin.
inline constexpr size_t kMaxTitleLines = 16;

// The terrains of a voxel map.
inline constexpr char kOpenVoxel = '.';
inline constexpr char kBlockedVoxel = '#';

struct MapFile {
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t depth = 1;
  bool voxels = false;         // It was a list of blocked voxels, not rows.
  std::string cells;           // Row after row from the top, and floor after floor.
  std::vector<int> row_lines;  // For each row, its line in its file. Empty for voxels.
};

// Fails with "FILE:LINE: cause" if no server would take a map of this size.
absl::Status CheckSize(absl::string_view file, int line, size_t width, size_t height,
                       size_t depth = 1);

}  // namespace keiro::formats

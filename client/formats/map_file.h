// A map, as read from files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace keiro::formats {

// The server's limits on a map's width, height and depth, and on their product.
inline constexpr size_t kMaxSide = 65535;
inline constexpr size_t kMaxCells = 1 << 27;

// How far down a file its header may begin.
inline constexpr size_t kMaxTitleLines = 16;

// The terrains of a map that was painted by a legend, and of a voxel map.
inline constexpr char kOpenTerrain = '.';
inline constexpr char kWallTerrain = '#';

// A place or an offset in a game's world.
struct Vector {
  double x = 0;
  double y = 0;

  bool operator==(const Vector&) const = default;
};

// Where a map lies in a game's world.
struct Placement {
  Vector origin = {};  // The first corner of the top left cell: if isometric, its top one.
  Vector cell_size = {1, 1};
  bool isometric = false;  // A cell is then a diamond of that width and height.

  Vector column() const;  // From one column to the next.
  Vector row() const;

  bool operator==(const Placement&) const = default;
};

struct MapFile {
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t depth = 1;
  bool voxels = false;             // It was a list of blocked voxels, not rows.
  std::string cells;               // Row after row from the top, and floor after floor.
  std::vector<int> row_lines;      // For each row, its line in its file, or 0. Empty for voxels.
  std::map<char, double> weights;  // Of the terrains that were made up for a legend's weights.
  std::optional<Placement> placement;
};

// Fails with "FILE:LINE: cause" if no server would take a map of this size.
absl::Status CheckSize(absl::string_view file, int line, size_t width, size_t height,
                       size_t depth = 1);

}  // namespace keiro::formats

// Says which cells of a layered map are walls, and what the others cost. Nothing is guessed.
//
// An entry selects cells by a label, in any letter case, or by a number or a range "1..9". A cell
// is a wall if some entry walls it and none opens it, in whichever order and layers. If not, it has
// the terrain that its topmost layer with one gives it, by the last entry that does.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/layered_map.h"
#include "client/formats/map_file.h"
#include "client/formats/palette.h"

namespace keiro::formats {

// Labels that every map knows.
inline constexpr const char* kNoCell = "none";
inline constexpr const char* kOtherCells = "rest";  // No other entry selects them.

// The property that stands for a value's own number.
inline constexpr const char* kOwnNumber = "value";

struct Wall {};
struct Opening {};

struct LegendEntry {
  std::string selector;
  std::variant<Wall, Opening, double, char> meaning;  // The last two are a weight and a terrain.
};

struct Legend {
  std::vector<LegendEntry> entries = {};
  std::string weights_from = {};  // A property that holds a weight. Entries override it.
  bool ignore_offsets = false;    // Without this, the layers that count must lie on one another.
  bool many_levels = false;       // Then a wall need only be a value of the level's project.

  bool empty() const { return entries.empty() && weights_from.empty(); }
};

struct Painting {
  MapFile map;
  // Fails if the legend's walls select no cell and "none" is not among them. It is kept apart
  // since one floor of several may have no walls.
  absl::Status has_walls = {};
};

// Fails, with a list of what the map has, if the legend names no walls or a label that it lacks.
absl::StatusOr<Painting> Paint(absl::string_view file, const LayeredMap& map, const Legend& legend,
                               Palette& palette);

}  // namespace keiro::formats

// A level as its editor sees it: layers of values, which do not yet mean wall or floor.
//
// Tiled, LDtk, PNG and CSV files are all read into this. A legend (legend.h) makes a map of it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/map_file.h"
#include "client/formats/outline.h"

namespace keiro::formats {

// The most different values in one layer.
inline constexpr size_t kMaxValues = 1 << 16;

// How a label that stands for a property begins.
inline constexpr const char* kPropertyPrefix = "property:";

// The label of cells where nothing was drawn.
inline constexpr const char* kEmptyCells = "empty";

struct Property {
  std::string value;
  std::vector<std::string> labels;  // They hold only where this property does.
};

// What a legend can call a value, or all that a layer holds. A value has its layer's traits too,
// but for the properties that it sets itself.
struct Traits {
  std::optional<double> number = std::nullopt;
  std::vector<std::string> labels = {};             // Such as "class:Tree" or "black".
  std::map<std::string, Property> properties = {};  // By name, in lower case.
};

// A rectangle of values, row after row. Any that lie off the map are empty.
struct Patch {
  int64_t x = 0;
  int64_t y = 0;
  int64_t width = 0;
  std::vector<uint32_t> values;
};

// A figure drawn over the cells. It does not fill them: those with no tile are still empty.
struct Object {
  Traits traits;
  absl::StatusOr<Outline> outline;  // An error here matters only if a legend selects the object.
};

struct Layer {
  std::string name = {};
  Traits traits = {};
  Vector offset = {};  // From where the map's placement puts it.
  std::vector<Patch> patches = {};
  std::vector<Object> objects = {};
};

struct LayeredMap {
  uint32_t width = 0;
  uint32_t height = 0;
  std::optional<Placement> placement = std::nullopt;
  std::vector<Layer> layers = {};  // From the bottom.
  bool tiles = false;              // Then the value 0 is no tile, and has no traits.
  std::function<Traits(uint32_t value)> traits_of = {};
  std::vector<std::string> defined_labels = {};  // The file knows these, even if no cell has them.
  std::vector<uint32_t> project_values = {};     // Those that its project's levels may have.
};

// A map that is just these whole rows of values.
inline LayeredMap SingleLayer(size_t width, std::vector<uint32_t> values) {
  LayeredMap map = {static_cast<uint32_t>(width), static_cast<uint32_t>(values.size() / width)};
  map.layers.emplace_back().patches.push_back({0, 0, map.width, std::move(values)});
  return map;
}

}  // namespace keiro::formats

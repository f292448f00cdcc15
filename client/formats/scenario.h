// Reads Moving AI scenarios (movingai.com/benchmarks/formats.html): queries with their right costs.
// In a voxel scenario the map's name follows the version line, and a query is
// "sx sy sz gx gy gz cost ratio".
//
// Tabs, spaces, commas or semicolons may separate the fields. Blank lines, letter case and a title
// above the version line make no difference.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace keiro::formats {

struct ScenarioQuery {
  int line = 0;  // In the file.
  int32_t map_width = 0;
  int32_t map_height = 0;
  int32_t start_x = 0;
  int32_t start_y = 0;
  int32_t goal_x = 0;
  int32_t goal_y = 0;
  double cost = 0;
  bool voxels = false;  // Then the file does not give the map's size.
  int32_t start_z = 0;
  int32_t goal_z = 0;

  // Whether `answer` is this query's cost, given that files round it to as few as two decimals or
  // six digits.
  bool Accepts(double answer) const;

  bool operator==(const ScenarioQuery&) const = default;
};

// At least one query. Errors are "FILE:LINE: cause".
absl::StatusOr<std::vector<ScenarioQuery>> ParseScenario(absl::string_view file,
                                                         absl::string_view text);
absl::StatusOr<std::vector<ScenarioQuery>> ReadScenario(const std::string& path);

}  // namespace keiro::formats

// The 17 features by their definitions, slowly. It shares no code with the engine.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace keiro::maze {

// By name, or none unless the rows of `.` and `#` are a perfect maze. The ends are `x`, `y`.
std::optional<std::map<std::string, double>> PlainFeatures(const std::vector<std::string>& rows,
                                                           std::pair<int, int> start,
                                                           std::pair<int, int> goal);

}  // namespace keiro::maze

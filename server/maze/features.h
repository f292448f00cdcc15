// What describes a perfect maze, after Imamura, Oshima and Kihara. MazeFeatures in the API defines
// each.

#pragma once

#include <array>
#include <cstddef>

namespace keiro::maze {

enum Feature : size_t {
  kStraight,
  kTurn,
  kTJunction,
  kCross,
  kDeadEnd,  // The last of the counts of cells, which any map has.
  kSolutionLength,
  kSolutionTurns,
  kPerimeterSum,
  kAdjacentBranches,
  kLeftSize,
  kLeftCount,
  kLeftSizeStd,
  kRightSize,
  kRightCount,
  kRightSizeStd,
  kSizeRatio,
  kCountRatio,
};

inline constexpr std::array kFeatureNames = {"straight",       "turn",          "t_junction",
                                             "cross",          "dead_end",      "solution_length",
                                             "solution_turns", "perimeter_sum", "adjacent_branches",
                                             "left_size",      "left_count",    "left_size_std",
                                             "right_size",     "right_count",   "right_size_std",
                                             "size_ratio",     "count_ratio"};

using Features = std::array<double, kFeatureNames.size()>;

}  // namespace keiro::maze

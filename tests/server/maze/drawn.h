// Mazes as rows of `.` and `#`.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "server/maze/generator.h"

namespace keiro::maze {

using Drawing = std::vector<std::string>;

inline constexpr std::array kPerfectGenerators = {Generator::kAldousBroder, Generator::kDivision,
                                                  Generator::kGrowingTree,  Generator::kKruskal,
                                                  Generator::kPrim,         Generator::kSidewinder};

inline Drawing DrawingOf(const Rooms& rooms) {
  return absl::StrSplit(rooms.Terrain(), absl::ByLength(rooms.cells().x));
}

}  // namespace keiro::maze

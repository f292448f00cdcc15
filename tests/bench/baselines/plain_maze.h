#pragma once

#include <string>

namespace keiro::baselines {

// The cells of a maze by Kruskal's method, of an odd `side` inside a border of walls.
std::string CarveMaze(int side);

}  // namespace keiro::baselines

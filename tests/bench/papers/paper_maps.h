// Maps drawn to fit the papers' words. Each is connected, and always comes out the same.
#pragma once

#include <random>
#include <vector>

#include "tests/bench/benchmark_map.h"

namespace keiro::bench {

// The pre-search paper's three kinds, each with random trips.
std::vector<BenchmarkMap> PresearchMaps(int side, int trips);

// The path-set paper's three kinds of 11x11 map, each with one trip.
std::vector<BenchmarkMap> PathSetMaps();

grid::Cell AnyOpenCell(const BenchmarkMap& map, std::mt19937& random);

}  // namespace keiro::bench

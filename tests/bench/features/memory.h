// The tables that are about memory.
#pragma once

#include <cstddef>
#include <string>

#include "tests/bench/features/level.h"

namespace keiro::bench {

// Keiro alone on at most `trips` of a voxel map's scenario. Throws unless it gives their published
// costs.
void PrintVoxelScenarioHeader();
void MeasureVoxelScenario(const std::string& name, const Level& level, size_t trips);

// 200 forks with 100 edits each, beside 10 copies.
void MeasureForks(const std::string& name, const Level& level);

}  // namespace keiro::bench

#pragma once

#include "tests/bench/options.h"

namespace keiro::bench {

// Times doors and digging at three rates of edits, with all background work counted.
void RaceOnChangingMaps(const Options& options);

// Compares a map that has had 10,000 edits, and then a rest, with a fresh load of the same cells.
void MeasureRecovery(const Options& options);

}  // namespace keiro::bench

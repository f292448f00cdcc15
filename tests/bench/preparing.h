#pragma once

#include "tests/bench/options.h"

namespace keiro::bench {

// Times loading a map beside one flood of it, building its indexes, and editing one cell.
void MeasurePreparing(const Options& options);

}  // namespace keiro::bench

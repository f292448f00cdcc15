#pragma once

#include "tests/bench/options.h"

namespace keiro::bench {

// Measures a group of 10,000 sessions on each map: its memory, and what walls, openings and
// retargeting cost it.
void MeasureSessions(const Options& options);

}  // namespace keiro::bench

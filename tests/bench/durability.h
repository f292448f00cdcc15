#pragma once

#include "tests/bench/options.h"

namespace keiro::bench {

// The price of storing edits, and the time of a restart, on real servers whose SQLite lies under
// $TMPDIR.
void MeasureDurability(const Options& options);

}  // namespace keiro::bench

#pragma once

#include "tests/bench/options.h"

namespace keiro::bench {

// Times `keiro scen` through gRPC beside the peers in their own processes, and two threads beside
// one.
void RaceOverTheWire(const Options& options);

// Times each kind of call beside a handler that does nothing, on the first map.
void MeasureCalls(const Options& options);

}  // namespace keiro::bench

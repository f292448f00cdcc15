#pragma once

#include "tests/bench/options.h"

namespace keiro::bench {

// The same calls over gRPC and over HTTP, on the first map.
void CompareTransports(const Options& options);

}  // namespace keiro::bench

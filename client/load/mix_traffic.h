// A load test that sends a mix of requests to any flat map.
#pragma once

#include <string>

#include "client/load/mix.h"
#include "client/load/options.h"
#include "client/load/traffic.h"
#include "keiro/client.h"

namespace keiro::load {

// Connects the clients and opens their sessions. `map` must have no obstacles, and nobody else may
// edit it.
absl::StatusOr<Traffic> PrepareMix(const Client& client, const std::string& map,
                                   const Options& options, const MixOptions& mix,
                                   const Progress& progress);

}  // namespace keiro::load

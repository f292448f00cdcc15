// The flags that say how much memory and work a server takes on.

#pragma once

#include <CLI/CLI.hpp>

#include "server/rpc/api.h"
#include "server/rpc/metrics.h"
#include "server/world/world.h"

namespace keiro {

struct LimitFlags {
  world::WorldOptions world;
  rpc::ApiOptions api;
};

void DefineLimitFlags(CLI::App& app, LimitFlags& flags);

// The world reports its background work to `metrics`.
world::WorldOptions WorldOptionsOf(const LimitFlags& flags, rpc::Metrics& metrics);
rpc::ApiOptions ApiOptionsOf(const LimitFlags& flags);

}  // namespace keiro

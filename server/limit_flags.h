// The flags that say how much memory and work a server takes on.

#pragma once

#include <CLI/CLI.hpp>
#include <cstddef>

#include "server/rpc/api.h"
#include "server/rpc/metrics.h"
#include "server/world/process_memory.h"
#include "server/world/world.h"

namespace keiro {

struct LimitFlags {
  // The rest is for what arrives before it can be refused.
  size_t memory_bytes = world::MemoryCeiling() / 5 * 4;
  world::WorldOptions world;
  rpc::ApiOptions api;
};

void DefineLimitFlags(CLI::App& app, LimitFlags& flags);

// The world reports its background work to `metrics`. It sets the budget of the process too.
world::WorldOptions WorldOptionsOf(const LimitFlags& flags, rpc::Metrics& metrics);
rpc::ApiOptions ApiOptionsOf(const LimitFlags& flags);

}  // namespace keiro

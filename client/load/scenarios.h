// Games that a load test can play, each at a fixed pace and through the public client alone.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "client/load/traffic.h"
#include "keiro/client.h"

namespace keiro::load {

struct ScenarioOptions {
  uint64_t seed = 1;
  double scale = 1;

  // A number of matches, units or jobs, scaled.
  int Count(int usual) const { return std::max(1, static_cast<int>(std::lround(usual * scale))); }
  // The side of a map whose area is scaled, as a multiple of `unit`.
  int Side(int usual, int unit) const {
    return unit * std::max(1, static_cast<int>(std::lround(usual * std::sqrt(scale) / unit)));
  }
};

// Each makes its maps and opens its sessions. They are deleted with the traffic.
using Prepare = absl::StatusOr<Traffic>(const Client& client, const ScenarioOptions& options,
                                        const Progress& progress);
Prepare PrepareTowerDefence;
Prepare PrepareMmo;
Prepare PrepareColony;

struct Scenario {
  const char* name;
  Prepare* prepare;
};

inline constexpr std::array<Scenario, 3> kScenarios = {
    {{"tower-defence", PrepareTowerDefence}, {"mmo", PrepareMmo}, {"colony", PrepareColony}}};

}  // namespace keiro::load

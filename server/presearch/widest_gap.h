#pragma once

#include <cstdint>
#include <span>

namespace keiro::presearch {

// The most by which any `costs[i]` is below `low[i]` or above `high[i]`, of three short arrays.
using WidestGap = uint32_t (*)(const uint32_t* costs, const uint32_t* low, const uint32_t* high);

// The same for several arrays of costs, each of which is `lead` further from both limits than it
// looks: for each `i` the least of their gaps, and of those the widest.
struct LedCosts {
  const uint32_t* costs;
  uint32_t lead;
};
using WidestSharedGap = uint32_t (*)(std::span<const LedCosts> arrays, const uint32_t* low,
                                     const uint32_t* high);

// The functions for arrays of 4, 8 or 16 numbers that suit this processor best.
struct GapFunctions {
  static GapFunctions For(int lanes);

  WidestGap widest;
  WidestSharedGap widest_shared;
};

}  // namespace keiro::presearch

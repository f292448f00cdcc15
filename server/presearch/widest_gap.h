#pragma once

#include <cstdint>

namespace keiro::presearch {

// The most by which any `costs[i]` is below `low[i]` or above `high[i]`, of three short arrays.
using WidestGap = uint32_t (*)(const uint32_t* costs, const uint32_t* low, const uint32_t* high);

// The function for arrays of 4, 8 or 16 numbers that suits this processor best.
WidestGap WidestGapOf(int lanes);

}  // namespace keiro::presearch

#pragma once

#include <cstdint>

namespace keiro::presearch {

// The largest `|a[i] - b[i]|` of two short arrays.
using WidestGap = uint32_t (*)(const uint32_t* a, const uint32_t* b);

// The function for arrays of 4, 8 or 16 numbers that suits this processor best.
WidestGap WidestGapOf(int lanes);

}  // namespace keiro::presearch

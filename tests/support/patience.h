// How long tests wait, and how many rounds they run.

#pragma once

#include <chrono>

#include "absl/functional/function_ref.h"

namespace keiro::test {

inline constexpr auto kPatience = std::chrono::minutes(1);

// Asks, ever less often, until `condition` holds. Returns whether it did within kPatience.
[[nodiscard]] bool Eventually(absl::FunctionRef<bool()> condition);

// $KEIRO_SEED_FACTOR, or 1.
int SeedFactor();

}  // namespace keiro::test

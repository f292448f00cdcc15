#pragma once

#include <random>

#include "absl/random/distributions.h"

namespace keiro::load {

using Random = std::mt19937_64;

// From `least` to `most`, both included.
inline int Between(Random& random, int least, int most) {
  return absl::Uniform(absl::IntervalClosed, random, least, most);
}

}  // namespace keiro::load

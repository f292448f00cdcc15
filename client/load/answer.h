#pragma once

#include <cstdint>

#include "keiro/client.h"

namespace keiro::load {

// What the server said of one trip.
struct Answer {
  Query trip;
  v1::Path path;
  uint64_t version = 0;
};

// What a request came to.
struct Reply {
  uint64_t paths = 0;
  Answer answer;  // If there were any paths, one of them at random.
};

}  // namespace keiro::load

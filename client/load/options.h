#pragma once

#include <cstdint>

namespace keiro::load {

// What every load test is given.
struct Options {
  double seconds = 10;
  uint64_t seed = 1;
  double timeout_seconds = 5;  // For each call, and for a request's wait to be sent.
  uint32_t sample_size = 50;   // How many answers of each activity to check.
};

}  // namespace keiro::load

#pragma once

#include <cstdint>

#include "client/load/mix.h"
#include "keiro/v1/path_service.pb.h"

namespace keiro::load {

// What a load test does, whatever its map.
struct Options {
  double seconds = 10;
  double rate = 0;  // Requests a second, or 0 for full speed.
  Mix mix;
  uint32_t clients = 4;  // Each is a thread with a connection, and has one request in flight.
  uint32_t batch_size = 64;
  uint32_t sessions = 100;  // In each client's group.
  int range = 0;            // As in Trips.
  uint64_t seed = 1;
  v1::PathOptions search;
  double timeout_seconds = 5;  // For each call, and for a request's wait to be sent.
  uint32_t sample_size = 50;   // How many answers of each kind to check.
  bool skip_wait = false;      // Begins before the indexes are built.
};

}  // namespace keiro::load

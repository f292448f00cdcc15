// The timed part of a load test, and the check that follows it.
#pragma once

#include <cstdint>
#include <vector>

#include "client/load/checker.h"
#include "client/load/latencies.h"
#include "client/load/options.h"
#include "client/load/traffic.h"

namespace keiro::load {

// Every request that fell due is either answered or an error, and has a latency.
struct Figures {
  uint64_t answered = 0;
  uint64_t done = 0;  // As in Reply.
  uint64_t paths = 0;
  uint64_t errors = 0;
  uint64_t unsent = 0;  // The errors that waited the whole timeout for a free sender.
  Latencies latencies;  // From when each was due. That of an error is at least the timeout.
};

struct Results {
  double seconds = 0;  // From the first request to the end of the run, or to the last reply.
  Figures overall;     // Of an activity that is apart, it counts only the errors.
  std::vector<Figures> activities;
  absl::Status first_error;
  Verdict verdict;
};

Results RunTraffic(const Traffic& traffic, const Options& options, const Progress& progress);

}  // namespace keiro::load

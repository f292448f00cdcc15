// A load test from end to end: prepare, send, and check.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "client/load/checker.h"
#include "client/load/latencies.h"
#include "client/load/options.h"

namespace keiro::load {

// Every request that fell due is either answered or an error, and has a latency.
struct Figures {
  uint64_t answered = 0;
  uint64_t paths = 0;
  uint64_t errors = 0;
  uint64_t unsent = 0;  // The errors that waited the whole timeout for a free client.
  Latencies latencies;  // From when each was due. That of an error is at least the timeout.
};

struct Results {
  double seconds = 0;  // From the first request to the end of the run, or to the last reply.
  Figures overall;
  ByKind<Figures> kinds;
  absl::Status first_error;
  Verdict verdict;
};

// Is told every so often what is going on. Returns false, from then on, to cut the test short.
using Progress = std::function<bool(const std::string& news)>;

// Runs a test on `map`, which it edits. The map must have no obstacles, and nobody else may edit
// it. Fails only if the test cannot begin.
absl::StatusOr<Results> RunLoadTest(const Client& client, const std::string& map,
                                    const Options& options, const Progress& progress);

}  // namespace keiro::load

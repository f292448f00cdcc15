// What a load test sends, in the form that the mix and every scenario give it to the runner.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace keiro::load {

// Solves a question again, slowly, and says what was wrong with its answer. Empty if nothing.
using Check = std::function<std::string()>;

// What a request came to.
struct Reply {
  uint64_t done = 1;  // How many of its activity's deeds it did, such as the moves of a tick.
  uint64_t paths = 0;
  std::string fault = {};  // What could be seen at once to be wrong with it.
  Check check = nullptr;   // Of one of its answers, if it has any.
};

// A kind of request, which has figures of its own.
struct Activity {
  std::string name;
  double rate = 0;     // Deeds a second, or 0 for full speed.
  bool apart = false;  // It is left out of the whole test's rates and latencies.
};

// Requests at a pace of their own, numbered from 0.
struct Lane {
  // Sends a request and waits for its reply.
  using Sender = std::function<absl::StatusOr<Reply>(uint64_t request)>;

  double rate = 0;  // Requests a second, or 0 for full speed.
  std::function<size_t(uint64_t request)> activity_of;
  std::vector<Sender> senders;  // Each has a thread, and takes the next request when it is free.
};

// Its senders keep alive all that they and their checks need.
struct Traffic {
  // Adds an activity, and returns its index.
  size_t Add(Activity activity);
  // Adds a lane that has only one activity.
  void AddLane(size_t activity, double requests_per_second, std::vector<Lane::Sender> senders);
  // Adds both, for an activity that does one deed with each request.
  void AddSteady(const Activity& activity, std::vector<Lane::Sender> senders);

  double rate = 0;  // Of the activities that are not apart.
  std::vector<Activity> activities;
  std::vector<Lane> lanes;
};

// Is told every so often what is going on. Returns false, from then on, to cut the test short.
using Progress = std::function<bool(const std::string& news)>;

// Tells of a step toward the start of a test, and fails if the test has been cut short.
absl::Status Announce(const Progress& progress, const std::string& step);

}  // namespace keiro::load

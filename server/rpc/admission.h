#pragma once

#include <atomic>
#include <cstddef>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/rpc/call.h"
#include "server/rpc/turns.h"
#include "server/world/clock.h"

namespace keiro::rpc {

// The cores that this process may run on.
int UsableCores();

struct AdmissionOptions {
  int cores = UsableCores();
  int queue_per_core = 32;  // Places, as in Turns.
  int most_calls = 1024;    // In progress, not counting watches.
};

// Decides which calls run, whatever carried them. One that it sheds has done nothing.
//
// A call that waits for a store or a lock takes nothing but its place among the calls in progress.
// All but queries share half of those, so changes that wait for a slow store leave room for
// queries. Thread-safe.
class Admission {
 public:
  struct Outcome {
    absl::Status status;
    world::Clock::duration queued = {};
  };

  explicit Admission(const AdmissionOptions& options)
      : most_calls_(options.most_calls),
        turns_(options.cores, options.cores * options.queue_per_core) {}

  // Runs `handler` as the Work of `call`, unless that is shed.
  // The handler of a query or a change may be interrupted and then run again.
  Outcome Run(CallKind kind, Call call, absl::FunctionRef<absl::Status(Call)> handler);

  int calls() const { return calls_; }
  int queued() const { return turns_.waiting(); }

 private:
  const int most_calls_;
  Turns turns_;
  std::atomic<int> calls_ = 0;
  std::atomic<int> changes_ = 0;  // Those that are not queries.
};

}  // namespace keiro::rpc

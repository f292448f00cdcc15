// Sharing the items of one call among the cores.

#pragma once

#include <atomic>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/rpc/call.h"

namespace keiro::rpc {

// The items of a call that are still to be done.
class Batch {
 public:
  // Takes a few items at a time and calls `work(first, end)`, until none are left, the call is
  // interrupted, or it is time for other threads to join in. If `work` returns false, no more are
  // taken.
  void ForEachShare(absl::FunctionRef<bool(int, int)> work);

  // The same, with `work(item)` for each.
  template <typename Work>
  void ForEach(Work work) {
    ForEachShare([&](int first, int end) {
      for (int item = first; item < end; ++item) work(item);
      return true;
    });
  }

 private:
  friend absl::Status RunBatch(Call call, int count, absl::FunctionRef<void(Batch&)> worker);

  Batch(const Work& work, int count);

  const Work* alone_;  // Null once every core has joined in.
  int count_;
  int share_;
  std::atomic<int> next_ = 0;
  std::atomic<bool> stopped_ = false;
};

// Calls `worker` on this thread and then, unless that was soon done, on every core as soon as one
// is idle. Fails if it was interrupted.
absl::Status RunBatch(Call call, int count, absl::FunctionRef<void(Batch&)> worker);

}  // namespace keiro::rpc

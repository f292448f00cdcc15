#include "server/rpc/batch.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>

namespace keiro::rpc {
namespace {

// A batch that is over by then is not worth waking other cores for.
constexpr auto kTimeAlone = std::chrono::microseconds(100);
// How long a thread works before it looks whether the caller is still there.
constexpr auto kTimeUnwatched = std::chrono::milliseconds(5);

}  // namespace

// Shares are small, since one item may cost a thousand times another.
Batch::Batch(Call call, int count, int threads)
    : call_(call), count_(count), share_(std::clamp(count / (32 * threads), 1, 8)) {}

void Batch::ForEachShare(absl::FunctionRef<bool(int, int)> work) {
  auto looked = std::chrono::steady_clock::now();
  while (!stopped_) {
    const int first = next_.fetch_add(share_, std::memory_order_relaxed);
    if (first >= count_) return;
    if (!work(first, std::min(first + share_, count_))) stopped_ = true;

    const auto now = std::chrono::steady_clock::now();
    if (alone_ && now - looked > kTimeAlone) return;
    if (now - looked < kTimeUnwatched) continue;
    if (call_.abandoned()) stopped_ = true;
    looked = now;
  }
}

absl::Status RunBatch(Call call, int count, absl::FunctionRef<void(Batch&)> worker) {
  const int threads = tbb::this_task_arena::max_concurrency();
  Batch batch(call, count, threads);
  worker(batch);
  batch.alone_ = false;
  if (batch.next_ < count && !batch.stopped_)
    tbb::parallel_for(0, threads, [&](int /*thread*/) { worker(batch); });
  return batch.next_ < count ? absl::CancelledError() : absl::OkStatus();
}

}  // namespace keiro::rpc

#include "server/rpc/batch.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "server/rpc/work.h"

namespace keiro::rpc {
namespace {

// A batch that is over by then is not worth waking other cores for.
constexpr auto kTimeAlone = std::chrono::microseconds(100);

}  // namespace

// Shares are small, since one item may cost a thousand times another.
Batch::Batch(const Work& work, int count)
    : alone_(&work), count_(count), share_(std::clamp(count / (32 * work.cores()), 1, 8)) {}

void Batch::ForEachShare(absl::FunctionRef<bool(int, int)> work) {
  const auto began = std::chrono::steady_clock::now();
  for (auto now = began; !stopped_;) {
    const int first = next_.fetch_add(share_, std::memory_order_relaxed);
    if (first >= count_) return;
    const bool more = work(first, std::min(first + share_, count_));
    // Items too small to poll are counted by the time that they took.
    const auto before = std::exchange(now, std::chrono::steady_clock::now());
    if (!more || Work::Poll((now - before) / Work::kTimePerWork)) stopped_ = true;
    if (alone_ != nullptr && now - began > kTimeAlone && alone_->HasIdleCore()) return;
  }
}

absl::Status RunBatch(Call call, int count, absl::FunctionRef<void(Batch&)> worker) {
  Batch batch(*call.work, count);
  const auto part = [&] {
    worker(batch);
    return Work::Reason();
  };
  absl::Status status = part();
  batch.alone_ = nullptr;
  return status.ok() && batch.next_ < count && !batch.stopped_ ? call.work->RunOnEveryCore(part)
                                                               : status;
}

}  // namespace keiro::rpc

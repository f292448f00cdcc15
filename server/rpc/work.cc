#include "server/rpc/work.h"

#include <tbb/parallel_for.h>

#include <chrono>
#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/grid/status_macros.h"
#include "server/world/overloaded.h"

namespace keiro::rpc {
namespace {

constexpr auto kTimeUnwatched = std::chrono::milliseconds(1);
// Memory is claimed in steps of this, so a small search claims none and is never refused any.
constexpr size_t kClaimStep = size_t{1} << 20;

}  // namespace

absl::Status QueueIsFull(const Turns& turns) {
  return world::Overloaded(absl::StrCat("the server is overloaded: the ", turns.most_places(),
                                        " places of its --queue are taken; retry shortly"));
}

absl::Status Work::Run(absl::FunctionRef<absl::Status()> job) {
  absl::Status status = Attempt(job);
  if (!status.ok() && stepped_back_) {
    FreeMemory();
    status = turn_.Keep(abandoned_) ? Attempt(job) : absl::CancelledError();
  }
  if (status.ok() || !crowded_out_) return status;
  FreeMemory();
  return Attempt(job);
}

absl::Status Work::Attempt(absl::FunctionRef<absl::Status()> job) {
  // What is spent on a call that is then shed or steps back is wasted, so find out sooner.
  const bool crowded = turns_.full() || turns_.waiting() > turns_.most_places() / 2;
  const Scope scope(*this, is_newcomer_ && crowded ? kWorkPerPoll : kWorkPerCheck);
  try {
    absl::Status status = job();
    return status.ok() || !Raised() ? status : Reason();
  } catch (const Refusal&) {
    return Reason();
  }
}

absl::Status Work::RunOnEveryCore(absl::FunctionRef<absl::Status()> part) {
  turn_.Release();
  FreeMemory();
  is_newcomer_ = false;
  std::mutex mutex;
  absl::Status status;
  tbb::parallel_for(0, cores(), [&](int /*core*/) {
    Work helper(turns_, abandoned_, stage_, turn_.standing());
    helper.is_newcomer_ = false;
    const absl::Status own = helper.Run(part);
    const std::lock_guard lock(mutex);
    status.Update(own);
  });
  crowded_out_ = absl::IsResourceExhausted(status);
  return status;
}

void Work::Rest() {
  turn_.Reset();
  FreeMemory();
}

void Work::FreeMemory() {
  claim_.Release();
  claimed_for_loops_ = 0;
}

absl::Status Work::Check(size_t bytes) {
  if (std::exchange(is_newcomer_, false)) {
    if (turns_.full()) return QueueIsFull(turns_);
    stepped_back_ = turns_.holding() == turns_.cores();
    if (stepped_back_) return absl::AbortedError("no core is free");
  }
  if (const world::Clock::time_point now = world::Clock::now(); now >= next_look_) {
    if (abandoned_()) return absl::CancelledError();
    next_look_ = now + kTimeUnwatched;
  }
  if (!turn_.Keep(abandoned_)) return absl::CancelledError();
  if (bytes >= claimed_for_loops_ + kClaimStep) {
    KEIRO_RETURN_IF_ERROR(claim_.Add(bytes - claimed_for_loops_, search::Need::kPassing));
    claimed_for_loops_ = bytes;
  }
  return absl::OkStatus();
}

}  // namespace keiro::rpc

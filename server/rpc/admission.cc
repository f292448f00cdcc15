#include "server/rpc/admission.h"

#include <tbb/info.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/grid/status_macros.h"
#include "server/rpc/work.h"
#include "server/world/overloaded.h"

namespace keiro::rpc {
namespace {

// Counts a call for as long as it lives.
class Seat {
 public:
  Seat(std::atomic<int>& count, bool needed) : count_(count), number_(needed ? ++count : 0) {}
  ~Seat() {
    if (number_ > 0) --count_;
  }
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  absl::Status Check(int most, const char* what) const {
    if (number_ <= most) return absl::OkStatus();
    return world::Overloaded(
        absl::StrCat("the server is overloaded: ", most, " ", what,
                     " are in progress, all that --max-calls allows; retry shortly"));
  }

 private:
  std::atomic<int>& count_;
  const int number_;
};

}  // namespace

int UsableCores() { return tbb::info::default_concurrency(); }

Admission::Outcome Admission::Run(CallKind kind, Call call,
                                  absl::FunctionRef<absl::Status(Call)> handler) {
  const Seat among_calls(calls_, kind != CallKind::kWatch);
  const Seat among_changes(changes_, kind != CallKind::kQuery && kind != CallKind::kWatch);
  const bool refusable = !RunsOnce(kind) && kind != CallKind::kWatch;
  Work work(turns_, call.abandoned, refusable ? Work::Stage::kRefusable : Work::Stage::kUnderWay);
  absl::Status status = work.Run([&]() -> absl::Status {
    KEIRO_RETURN_IF_ERROR(among_calls.Check(most_calls_, "calls"));
    KEIRO_RETURN_IF_ERROR(
        among_changes.Check(most_calls_ / 2, "calls that change maps or sessions"));
    if (RunsOnce(kind) && turns_.full()) return QueueIsFull(turns_);
    KEIRO_RETURN_IF_ERROR(handler({call.abandoned, &work}));
    // An answer may have been cut short, but a change that was made stands.
    return kind == CallKind::kChange ? absl::OkStatus() : Work::Reason();
  });
  return {std::move(status), work.waited()};
}

}  // namespace keiro::rpc

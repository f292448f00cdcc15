#include "server/rpc/path_handlers.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/rpc/messages.h"
#include "server/rpc/status_macros.h"

namespace keiro::rpc {
namespace {

using world::Clock;

constexpr int kMaxBatch = 65'536;

// A coordinate takes up to 3 bytes, so this keeps a reply under 128 MiB.
constexpr int64_t kMaxCellsPerReply = 20'000'000;

// A batch that is over by then is not worth waking other cores for.
constexpr auto kTimeAlone = std::chrono::microseconds(100);

// How long a batch works before it looks whether its caller is still there.
constexpr auto kTimeUnwatched = std::chrono::milliseconds(5);

absl::Status CheckBatch(const v1::FindPathsRequest& request) {
  const int starts = request.starts().xy_size();
  const int goals = request.goals().xy_size();
  if (starts % 2 != 0 || starts != goals) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "`starts` has %d numbers and `goals` %d; each needs two for every query", starts, goals));
  }
  if (starts / 2 > kMaxBatch) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the batch has %d queries, and the limit is %d; split it", starts / 2, kMaxBatch));
  }
  return absl::OkStatus();
}

}  // namespace

// What the queries of one call have in common.
struct PathHandlers::Setting {
  world::Snapshot snapshot;
  route::Algorithm algorithm;
  v1::Detail detail;
};

// Answers some of a call's queries on one thread, and accounts for them when it is done.
class PathHandlers::Worker {
 public:
  Worker(PathHandlers& handlers, const Setting& setting)
      : metrics_(handlers.metrics_), setting_(setting), searcher_(handlers.searchers_.Take()) {}

  ~Worker() {
    metrics_.RecordSearches(setting_.algorithm, tally_);
    setting_.snapshot.Charge(effort_);
  }

  void Answer(grid::Cell start, grid::Cell goal, v1::Path& path) {
    const route::View& view = setting_.snapshot.view();
    const route::Answer answer = searcher_->FindPath(view, {start, goal, setting_.algorithm});
    ToMessage(answer, view.board().weights(), setting_.detail, path);
    const Clock::time_point began = std::exchange(now_, Clock::now());
    tally_.Add(answer.layer, now_ - began);
    effort_ += answer.effort;
  }

  // When the last answer was done.
  Clock::time_point now() const { return now_; }

 private:
  Metrics& metrics_;
  const Setting& setting_;
  route::ScratchPool<route::Searcher>::Lease searcher_;
  SearchTally tally_;
  int64_t effort_ = 0;
  Clock::time_point now_ = Clock::now();
};

absl::StatusOr<PathHandlers::Setting> PathHandlers::Prepare(const std::string& map,
                                                            const v1::PathOptions& options) {
  KEIRO_ASSIGN_OR_RETURN(live, world_.Find(map));
  KEIRO_ASSIGN_OR_RETURN(algorithm, FromMessage(options.algorithm()));
  if (!v1::Detail_IsValid(options.detail())) {
    return absl::InvalidArgumentError(absl::StrFormat("detail %d is unknown", options.detail()));
  }
  KEIRO_ASSIGN_OR_RETURN(profile, FromMessage(options.profile(), live->profile()));
  KEIRO_ASSIGN_OR_RETURN(snapshot, live->Read(profile));
  return Setting{std::move(snapshot), algorithm, options.detail()};
}

absl::Status PathHandlers::FindPath(const std::string& map, const v1::FindPathRequest& request,
                                    v1::FindPathResponse& response) {
  if (!request.has_start()) return absl::InvalidArgumentError("the query has no start");
  if (request.goals_size() != 1) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the query has %d goals; it needs exactly one", request.goals_size()));
  }
  KEIRO_ASSIGN_OR_RETURN(setting, Prepare(map, request.options()));
  Worker(*this, setting)
      .Answer(FromMessage(request.start()), FromMessage(request.goals(0)),
              *response.mutable_path());
  response.set_version(setting.snapshot.version());
  return absl::OkStatus();
}

absl::Status PathHandlers::Handle(Call /*call*/, const v1::FindPathRequest& request,
                                  v1::FindPathResponse& response) {
  return FindPath(request.map(), request, response);
}

absl::Status PathHandlers::HandleStreamed(std::string& map, const v1::StreamPathsRequest& request,
                                          v1::StreamPathsResponse& response) {
  const std::string& named = request.query().map();
  if (map.empty()) map = named;
  if (!named.empty() && named != map) {
    return absl::InvalidArgumentError(
        absl::StrFormat("this stream serves map \"%s\"; open another for another map", map));
  }
  response.set_id(request.id());
  return FindPath(map, request.query(), *response.mutable_answer());
}

absl::Status PathHandlers::Handle(Call call, const v1::FindPathsRequest& request,
                                  v1::FindPathsResponse& response) {
  KEIRO_RETURN_IF_ERROR(CheckBatch(request));
  KEIRO_ASSIGN_OR_RETURN(setting, Prepare(request.map(), request.options()));
  const int count = request.starts().xy_size() / 2;
  response.set_version(setting.snapshot.version());
  response.mutable_paths()->Reserve(count);
  for (int i = 0; i < count; ++i) response.add_paths();

  // Threads take a few queries at a time, since one query may cost a thousand times another.
  const int threads = tbb::this_task_arena::max_concurrency();
  const int share = std::clamp(count / (32 * threads), 1, 8);
  std::atomic<int> next = 0;
  std::atomic<int64_t> cells = 0;
  const auto work_for = [&](Clock::duration duration) {
    Worker worker(*this, setting);
    const Clock::time_point until = worker.now() + duration;
    while (worker.now() < until) {
      const int first = next.fetch_add(share, std::memory_order_relaxed);
      int64_t coordinates = 0;
      for (int i = first; i < std::min(first + share, count); ++i) {
        v1::Path& path = *response.mutable_paths(i);
        worker.Answer(CellAt(request.starts(), i), CellAt(request.goals(), i), path);
        coordinates += path.waypoints().xy_size();
      }
      if ((cells += coordinates / 2) > kMaxCellsPerReply || first + share >= count) return false;
    }
    return true;
  };
  if (work_for(kTimeAlone)) {
    tbb::parallel_for(0, threads, [&](int /*thread*/) {
      while (work_for(kTimeUnwatched) && !call.abandoned()) {
      }
    });
  }

  if (cells > kMaxCellsPerReply) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the paths have more than %d cells, the limit of one reply; split the batch",
        kMaxCellsPerReply));
  }
  return next < count ? absl::CancelledError() : absl::OkStatus();
}

}  // namespace keiro::rpc

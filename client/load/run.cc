#include "client/load/run.h"

#include <sys/prctl.h>

#include <algorithm>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/load/pace.h"

namespace keiro::load {
namespace {

using namespace std::chrono_literals;

constexpr auto kProgressInterval = 100ms;
constexpr auto kPauseAfterError = 10ms;  // At full speed, where a dead server would be a busy loop.

class Run {
 public:
  Run(const Traffic& traffic, const Options& options)
      : traffic_(traffic), options_(options), checker_(traffic.activities, options.sample_size) {
    results_.activities.resize(traffic.activities.size());
  }

  // Gives each sender a thread of its own, to the end.
  void Play(const Progress& progress) {
    std::deque<Pace> paces;
    std::vector<std::future<void>> threads;
    for (const Lane& lane : traffic_.lanes) {
      Pace& pace = paces.emplace_back(start_, Seconds(options_.seconds), lane.rate);
      for (const Lane::Sender& send : lane.senders)
        threads.push_back(std::async(std::launch::async, [&] { TakeTurns(lane, pace, send); }));
    }
    for (std::future<void>& thread : threads) {
      while (thread.wait_for(kProgressInterval) == std::future_status::timeout) {
        if (!progress(News())) std::ranges::for_each(paces, &Pace::End);
      }
      thread.get();
    }
    results_.seconds = Seconds(std::max(Clock::now(), paces.front().end()) - start_).count();
  }

  Results Judge(const Progress& progress) && {
    const auto go_on = [&] { return progress("checking answers"); };
    go_on();
    results_.verdict = std::move(checker_).Finish(go_on);
    return std::move(results_);
  }

 private:
  void TakeTurns(const Lane& lane, Pace& pace, const Lane::Sender& send) {
    prctl(PR_SET_TIMERSLACK, 1);  // Or each sleep would add 50 us to a latency.
    while (const std::optional<Turn> turn = pace.Next()) {
      const bool sent = Clock::now() - turn->due < timeout();
      absl::StatusOr<Reply> reply =
          sent ? send(turn->number)
               : absl::DeadlineExceededError("no client was free to send a request in time");
      const Milliseconds latency = Clock::now() - turn->due;
      if (!reply.ok() && lane.rate == 0) std::this_thread::sleep_for(kPauseAfterError);

      const size_t activity = lane.activity_of(turn->number);
      const std::lock_guard lock(mutex_);
      Count(activity, reply, sent, latency);
      if (reply.ok()) checker_.Add(activity, *std::move(reply));
    }
  }

  void Count(size_t activity, const absl::StatusOr<Reply>& reply, bool sent, Milliseconds latency) {
    results_.first_error.Update(reply.status());
    for (Figures* figures : {&results_.overall, &results_.activities[activity]}) {
      if (!reply.ok()) ++figures->errors;
      if (!sent) ++figures->unsent;
      if (figures == &results_.overall && traffic_.activities[activity].apart) continue;
      figures->latencies.Add(reply.ok() ? latency : std::max(latency, timeout()));
      if (!reply.ok()) continue;
      ++figures->answered;
      figures->done += reply->done;
      figures->paths += reply->paths;
    }
  }

  std::string News() {
    const std::lock_guard lock(mutex_);
    return absl::StrFormat("%.0f of %g s: %d requests, %d errors",
                           Seconds(Clock::now() - start_).count(), options_.seconds,
                           results_.overall.answered, results_.overall.errors);
  }

  Milliseconds timeout() const { return Seconds(options_.timeout_seconds); }

  const Traffic& traffic_;
  const Options& options_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;  // Guards what follows.
  Checker checker_;
  Results results_;
};

}  // namespace

Results RunTraffic(const Traffic& traffic, const Options& options, const Progress& progress) {
  Run run(traffic, options);
  run.Play(progress);
  return std::move(run).Judge(progress);
}

}  // namespace keiro::load

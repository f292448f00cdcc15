#include "client/load/run.h"

#include <sys/prctl.h>

#include <algorithm>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "client/load/pace.h"
#include "client/load/player.h"
#include "client/load/terrain.h"

namespace keiro::load {
namespace {

using namespace std::chrono_literals;

constexpr auto kProgressInterval = 100ms;
constexpr auto kLongestIndexWait = 10min;
constexpr auto kLongestCheck = 10s;
constexpr auto kPauseAfterError = 10ms;  // At full speed, where a dead server would be a busy loop.

absl::Status Interrupted() { return absl::CancelledError("interrupted before the test began"); }

// Waits in short calls, so as to hear of an interruption, and of a server that has hung.
absl::Status WaitForIndexes(const Client& client, const std::string& map,
                            const Progress& progress) {
  const Clock::time_point limit = Clock::now() + kLongestIndexWait;
  while (Clock::now() < limit) {
    if (!progress("building the indexes")) return Interrupted();
    absl::Status status = client.WaitForIndexes(map, absl::Seconds(1)).status();
    if (!absl::IsDeadlineExceeded(status)) return status;
    if (status = client.GetMap(map).status(); !status.ok()) return status;
  }
  return absl::DeadlineExceededError("the indexes took over ten minutes; add --no-wait");
}

// The timed part of a test, and the check that follows it.
class Run {
 public:
  explicit Run(Game game)
      : game_(game),
        pace_(start_, Seconds(game.options.seconds), game.options.rate),
        checker_(game.doors, game.options.sample_size) {}

  // Plays each player on a thread of its own, to the end.
  void Play(std::vector<Player>& players, const Progress& progress) {
    std::vector<std::future<void>> threads;
    threads.reserve(players.size());
    for (Player& player : players) {
      threads.push_back(std::async(std::launch::async, [&] { TakeTurns(player); }));
    }
    for (std::future<void>& thread : threads) {
      while (thread.wait_for(kProgressInterval) == std::future_status::timeout) {
        if (!progress(News())) pace_.End();
      }
      thread.get();
    }
    results_.seconds = Seconds(std::max(Clock::now(), pace_.end()) - start_).count();
  }

  Results Check(const Progress& progress) && {
    const Clock::time_point limit = Clock::now() + kLongestCheck;
    results_.verdict = std::move(checker_).Finish(
        [&] { return progress("checking answers") && Clock::now() < limit; });
    return std::move(results_);
  }

 private:
  void TakeTurns(Player& player) {
    prctl(PR_SET_TIMERSLACK, 1);  // Or each sleep would add 50 us to a latency.
    while (const std::optional<Turn> turn = pace_.Next()) {
      const Kind kind = game_.options.mix.KindOf(turn->number);
      const uint64_t acknowledged = game_.doors.version();
      const bool sent = Clock::now() - turn->due < timeout();
      absl::StatusOr<Reply> reply =
          sent ? player.Send(kind)
               : absl::DeadlineExceededError("no client was free to send a request in time");
      const Milliseconds latency = Clock::now() - turn->due;
      if (!reply.ok() && game_.options.rate == 0) std::this_thread::sleep_for(kPauseAfterError);

      const std::lock_guard lock(mutex_);
      Count(kind, reply, sent, latency);
      if (reply.ok() && kind != kEdit) checker_.Add(kind, std::move(reply->answer), acknowledged);
    }
  }

  void Count(Kind kind, const absl::StatusOr<Reply>& reply, bool sent, Milliseconds latency) {
    results_.first_error.Update(reply.status());
    for (Figures* figures : {&results_.overall, &results_.kinds[kind]}) {
      ++(reply.ok() ? figures->answered : figures->errors);
      if (reply.ok()) figures->paths += reply->paths;
      if (!sent) ++figures->unsent;
      figures->latencies.Add(reply.ok() ? latency : std::max(latency, timeout()));
    }
  }

  std::string News() {
    const std::lock_guard lock(mutex_);
    return absl::StrFormat("%.0f of %g s: %d requests, %d errors",
                           Seconds(Clock::now() - start_).count(), game_.options.seconds,
                           results_.overall.answered, results_.overall.errors);
  }

  Milliseconds timeout() const { return Seconds(game_.options.timeout_seconds); }

  const Game game_;
  const Clock::time_point start_ = Clock::now();
  Pace pace_;
  std::mutex mutex_;  // Guards what follows.
  Checker checker_;
  Results results_;
};

}  // namespace

absl::StatusOr<Results> RunLoadTest(const Client& client, const std::string& map,
                                    const Options& options, const Progress& progress) {
  const absl::StatusOr<MapCells> cells = client.ReadCells(map);
  if (!cells.ok()) return cells.status();
  const check::PlainGrid grid = ToPlainGrid(*cells);
  if (std::ranges::max(grid.weights) == 0)
    return absl::InvalidArgumentError("the map has no open cell");
  if (!options.skip_wait) {
    if (absl::Status status = WaitForIndexes(client, map, progress); !status.ok()) return status;
  }

  Random seeds(options.seed);
  const Trips trips(grid, options.range);
  Doors doors(cells->map, grid, trips, seeds());
  const Game game{map, options, trips, doors};
  std::vector<Player> players;
  players.reserve(options.clients);
  while (players.size() < options.clients) {
    if (!progress("connecting")) return Interrupted();
    Player& player = players.emplace_back(client, game, seeds());
    if (absl::Status status = player.Join(); !status.ok()) return status;
  }

  Run run(game);
  run.Play(players, progress);
  return std::move(run).Check(progress);
}

}  // namespace keiro::load

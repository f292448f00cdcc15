#include "tests/bench/pursuit/timings.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "keiro/pursuit_client.h"
#include "server/pursuit/match.h"
#include "server/pursuit/own_levels.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::bench {
namespace {

constexpr auto kGameTick = std::chrono::milliseconds(40);
constexpr int kPursuitsAtOnce = 20;
constexpr size_t kDecisionsTimed = 400;

Row MedianAndTail(const std::string& name, const std::vector<double>& micros) {
  return {name, Figure(Quantile(micros, 0.5) / 1e3), Figure(Quantile(micros, 0.99) / 1e3)};
}

// The ticks of games in which exactly one search of 1,000 rollouts was made.
void TimeDecisions(const std::string& name, pursuit::GameKind kind, pursuit::TeamKind team) {
  std::vector<std::shared_ptr<pursuit::Venue>> venues;
  for (const pursuit::Level& level : pursuit::OwnLevels(kind))
    venues.push_back(pursuit::Venue::Of(level, kind).value());
  std::vector<double> micros;
  for (uint64_t seed = 1; micros.size() < kDecisionsTimed; ++seed) {
    pursuit::Match match({.kind = kind, .tactics = {team, seed}}, venues);
    while (!match.over() && micros.size() < kDecisionsTimed) {
      const int64_t before = match.tally().rollouts;
      const double took = Microseconds([&] { match.Tick(); });
      if (match.tally().rollouts - before == 1000) micros.push_back(took);
    }
  }
  PrintRow(MedianAndTail(name, micros));
}

// The frames of a game on the first maze, which it loads as the map "maze".
std::vector<v1::GameFrame> RecordGame(const Client& client) {
  v1::OpenGameRequest request;
  request.mutable_setup()->mutable_tactics()->set_team(v1::TEAM_RULES);
  const ArenaGame game = PursuitClient(client).OpenGame(request).value();
  const v1::StepGameResponse steps = game.Step(1000).value();
  std::vector<v1::GameFrame> frames = {game.first_frame()};
  frames.insert(frames.end(), steps.frames().begin(), steps.frames().end());

  const v1::Level& level = frames[0].level();
  std::vector<std::string> rows(128, std::string(128, '#'));
  for (const Cell cell : FromProto(level.cells())) rows[cell.y][cell.x] = '.';
  client.CreateMap("maze", rows).value();
  const std::vector<Cell> ends = FromProto(level.tunnels());
  for (size_t i = 0; i < ends.size(); i += 2)
    client.EditMap("maze", {PutLink(absl::StrCat(i), ends[i], ends[i + 1], 1, {.both_ways = true})})
        .value();
  return frames;
}

// Calls `work(tick)` once every game tick, and returns how long each call took.
template <typename Work>
std::vector<double> AtGamePace(std::chrono::steady_clock::time_point start, int ticks, Work work) {
  std::vector<double> micros;
  for (int tick = 0; tick < ticks; ++tick) {
    std::this_thread::sleep_until(start + tick * kGameTick);
    micros.push_back(Microseconds([&] { work(tick); }));
  }
  return micros;
}

struct PursuitLoad {
  std::string name;
  int pursuits = kPursuitsAtOnce;
  double millis = 10;
  bool in_step = false;  // All tick at the same moment, and all search in every tick.
};

// Each pursuit follows the recorded game from another point, while paths are asked for beside them.
void TimePursuitLoad(const e2e::TestServer& server, const Client& client,
                     const std::vector<v1::GameFrame>& frames, const PursuitLoad& load, int ticks) {
  v1::OpenPursuitRequest request;
  request.set_map("maze");
  request.mutable_profile()->set_moves(4);
  request.mutable_rules()->set_no_turning_back(true);
  request.mutable_rules()->set_catch_distance(2);
  request.mutable_tactics()->set_millis(load.millis);
  request.mutable_tactics()->set_think_ahead(load.in_step);
  *request.mutable_pills() = frames[0].level().pills();

  const auto late_ticks = [&] { return server.Metric("keiro_pursuit_late_ticks_total"); };
  const double late_before = late_ticks();
  const auto start = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  std::mutex mutex;
  std::vector<double> micros;
  std::vector<double> rollouts;
  const auto play = [&](int number) {
    Pursuit pursuit = PursuitClient(client).Open(request).value();
    const auto phase =
        std::chrono::microseconds(kGameTick) * (load.in_step ? 0 : number) / load.pursuits;
    const std::vector<double> own = AtGamePace(start + phase, ticks, [&](int tick) {
      const v1::GameFrame& frame = frames[(47 * number + tick) % frames.size()];
      std::vector<Chaser> chasers;
      for (const v1::Chaser& chaser : frame.chasers())
        chasers.push_back({FromProto(chaser.cell()), std::nullopt, chaser.frightened_ticks(),
                           chaser.away_ticks()});
      const uint32_t played = pursuit.Tick(FromProto(frame.target()), chasers).value().rollouts();
      const std::lock_guard lock(mutex);
      if (played > 0) rollouts.push_back(played);
    });
    const std::lock_guard lock(mutex);
    micros.insert(micros.end(), own.begin(), own.end());
  };
  std::vector<std::jthread> games(load.pursuits);
  for (int i = 0; i < load.pursuits; ++i) games[i] = std::jthread(play, i);
  const std::vector<double> queries =
      AtGamePace(start + std::chrono::milliseconds(3), ticks, [&](int tick) {
        client
            .FindPath("maze", FromProto(frames[0].target()),
                      FromProto(frames[tick % frames.size()].target()))
            .value();
      });
  games.clear();

  Row row = MedianAndTail(load.name, micros);
  row.push_back(absl::StrCat(late_ticks() - late_before, " of ", micros.size()));
  row.insert(row.end(), {Figure(Quantile(rollouts, 0.5)), Figure(Quantile(queries, 0.5) / 1e3),
                         Figure(Quantile(queries, 0.99) / 1e3)});
  PrintRow(row);
}

// The target runs along a row of 16x16 rooms, with chasers that keep up behind it and far off.
void TimeLargeMap(const Client& client, int side) {
  std::vector<std::string> rows(side, std::string(side, '.'));
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if ((x % 16 == 0 && y % 16 != 8) || (y % 16 == 0 && x % 16 != 8)) rows[y][x] = '#';
    }
  }
  v1::OpenPursuitRequest request;
  request.set_map(absl::StrCat("rooms", side));
  request.mutable_tactics()->set_rollouts(1000);
  client.CreateMap(request.map(), rows).value();
  client.WaitForIndexes(request.map()).value();
  Pursuit pursuit = PursuitClient(client).Open(request).value();
  std::vector<double> micros;
  const int y = side / 32 * 16 + 8;
  for (int x = side / 2 - 50; x < side / 2 + 50; ++x) {
    const std::vector<Chaser> chasers = {
        {{x - 6, y}}, {{x - 12, y}}, {{x, y - 16}}, {{x - 100, y + 96}}};
    micros.push_back(Microseconds([&] { pursuit.Tick({x, y}, chasers).value(); }));
  }
  PrintRow(MedianAndTail(absl::StrCat(side, "x", side), micros));
}

}  // namespace

void MeasurePursuits(int seconds) {
  using pursuit::GameKind;
  using pursuit::TeamKind;
  PrintHeader("One decision with 1,000 rollouts, in ms",
              {"Team and game", "Median", "99th percentile"});
  TimeDecisions("uct, contest", GameKind::kContest, TeamKind::kUct);
  TimeDecisions("published, contest", GameKind::kContest, TeamKind::kPublished);
  TimeDecisions("uct, hunt", GameKind::kHunt, TeamKind::kUct);

  const e2e::TestServer server;
  const Client client(server.address(), absl::Minutes(1));
  const std::vector<v1::GameFrame> frames = RecordGame(client);
  PrintHeader("Ticks with a budget of time, at the client, in ms",
              {"Pursuits and budget", "Median", "99th percentile", "Late at the server",
               "Rollouts a search", "Path query, median", "99th percentile"});
  for (const PursuitLoad& load : {PursuitLoad{"1, 10 ms", 1}, PursuitLoad{"20, 10 ms"},
                                  PursuitLoad{"20, 30 ms", kPursuitsAtOnce, 30},
                                  PursuitLoad{"20 in step, 10 ms", kPursuitsAtOnce, 10, true}}) {
    TimePursuitLoad(server, client, frames, load,
                    static_cast<int>(std::chrono::seconds(seconds) / kGameTick));
  }

  PrintHeader("Ticks with 1,000 rollouts on large maps, at the client, in ms",
              {"Map", "Median", "99th percentile"});
  for (const int side : {320, 1024}) TimeLargeMap(client, side);
}

}  // namespace keiro::bench

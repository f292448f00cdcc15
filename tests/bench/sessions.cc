#include "tests/bench/sessions.h"

#include <chrono>
#include <deque>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "server/route/searcher.h"
#include "server/search/waypoints.h"
#include "tests/bench/papers/paper_maps.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

using grid::Cell;
using world::Tick;

constexpr int kSessions = 10'000;

// A group on a map of its own, with what it last reported.
class Game {
 public:
  Game(const BenchmarkMap& source, int moves) : map_(LoadAndSettle(world_, source.ToMap(moves))) {
    group_ = world_.groups().Find(world_.groups().Open(map_, {}).value()).value();
  }

  world::World& world() { return world_; }
  world::Group& group() { return *group_; }

  // Applies a tick and reads every path that changed.
  void Play(const Tick& tick) {
    const auto read = [&](const world::SessionState& state) {
      waypoints_ += state.course.answer.waypoints.size();
    };
    for (bool more = group_->Apply(tick, {}, false, read).value().more; more;)
      more = group_->Apply({}, {}, false, read)->more;
  }

  void AwaitSets() {
    while (!group_->IsSettled()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

 private:
  world::World world_;
  std::shared_ptr<world::LiveMap> map_;
  std::shared_ptr<world::Group> group_;
  size_t waypoints_ = 0;
};

class Experiments {
 public:
  Experiments(const BenchmarkMap& source, const Options& options)
      : source_(source), options_(options), game_(source, options.moves) {
    Tick tick;
    const world::Snapshot snapshot = unedited_->Read();
    while (trips_.size() < kSessions) {
      const Trip trip = {AnyOpenCell(source, random_), AnyOpenCell(source, random_)};
      if (searcher_.FindPath(snapshot.view(), {trip.start, trip.goal}).status !=
          route::PathStatus::kFound)
        continue;
      tick.opens.push_back({trips_.size(), trip.start, trip.goal});
      trips_.push_back(trip);
    }
    game_.Play(tick);
    game_.AwaitSets();
  }

  void Memory() {
    const auto bytes = static_cast<double>(game_.world().groups().TakeCensus().bytes);
    int complete = 0;
    for (world::EntityId id = 0; id < kSessions; ++id) {
      const auto reading = game_.group().Read(id, true, [](const world::SessionState&) {});
      complete += reading.value().complete ? 1 : 0;
    }
    PrintRow({"Memory a session, bytes", Figure(bytes / kSessions), "", ""});
    PrintRow({"Sets that are complete, %", Figure(100.0 * complete / kSessions), "", ""});
  }

  void UntouchedWalls() {
    game_.AwaitSets();
    std::vector<bool> near_a_path(source_.extent.cells());
    const auto index_of = [&](Cell cell) { return cell.y * source_.extent.width + cell.x; };
    ForEachSession([&](const route::Answer& answer) {
      search::ForEachCell(answer.waypoints, [&](Cell cell) {
        near_a_path[index_of(cell)] = true;
        for (const Cell step : grid::kSteps) {
          if (source_.extent.Contains(cell + step)) near_a_path[index_of(cell + step)] = true;
        }
      });
    });
    Game empty(source_, options_.moves);
    const auto wall_in = [&](Game& game) {
      return [&] {
        Cell cell = AnyOpenCell(source_, random_);
        while (near_a_path[index_of(cell)]) cell = AnyOpenCell(source_, random_);
        const Tick tick = {.changes = {grid::Block{{cell}}}};
        return Microseconds([&] { game.Play(tick); });
      };
    };
    Compare("A wall on no path, beside one with no sessions",
            Race({wall_in(game_), wall_in(empty)}, 301));
  }

  // Half of the edits are new walls, a quarter take the oldest of those away, and a quarter open
  // one of the map's own: any at all, or with `at_edges` only those that border open ground.
  void RandomEdits(bool at_edges) {
    constexpr int kEdits = 400;
    const auto is_wall = [&](Cell cell) {
      return source_.extent.Contains(cell) &&
             source_.cells[cell.y * source_.extent.width + cell.x] != '.';
    };
    const auto any_wall = [&] {
      while (true) {
        const Cell cell = at_edges
                              ? AnyOpenCell(source_, random_) + grid::kSteps[2 * (random_() % 4)]
                              : Cell{static_cast<int>(random_() % source_.extent.width),
                                     static_cast<int>(random_() % source_.extent.height)};
        if (is_wall(cell)) return cell;
      }
    };
    const auto stream = [&] {
      std::vector<Tick> ticks;
      for (int edit = 0; edit < kEdits; edit += 4) {
        for (const Cell opened : {walls_.empty() ? any_wall() : walls_.front(), any_wall()}) {
          ticks.push_back({.changes = {grid::Open{{opened}}}});
          ticks.push_back(
              {.changes = {grid::Block{{walls_.emplace_back(AnyOpenCell(source_, random_))}}}});
        }
        walls_.pop_front();
      }
      return ProcessMicroseconds([&] {
               for (const Tick& tick : ticks) game_.Play(tick);
               game_.AwaitSets();
             }) /
             kEdits;
    };
    // Right after an edit, landmarks are the best that a search can have.
    const auto search_all = [&] { return Search(route::Algorithm::kLandmarks) * kSessions; };
    Compare(at_edges ? "The same, where each wall that opens borders a street"
                     : "A random wall or opening, beside searching every session again",
            Race({stream, search_all}, options_.rounds));
  }

  void Retargeting() {
    const auto retarget = [&] {
      Tick tick;
      const Cell first = trips_.front().goal;
      for (size_t id = 0; id < trips_.size(); ++id) {
        trips_[id].goal = id + 1 < trips_.size() ? trips_[id + 1].goal : first;
        tick.goals.push_back({id, trips_[id].goal});
      }
      return ProcessMicroseconds([&] { game_.Play(tick); }) / kSessions;
    };
    Compare("Retargeting a session, beside a plain query",
            Race({retarget, [&] { return Search(route::Algorithm::kAuto); }}, 5 * options_.rounds));
  }

 private:
  static void Compare(const std::string& what, const std::vector<double>& times) {
    PrintRow({what, Figure(times[0]), Figure(times[1]), Times(times[0] / times[1])});
  }

  template <typename Visit>
  void ForEachSession(Visit visit) {
    for (world::EntityId id = 0; id < kSessions; ++id) {
      game_.group()
          .Read(id, false, [&](const world::SessionState& state) { visit(state.course.answer); })
          .IgnoreError();
    }
  }

  // Mean microseconds.
  double Search(route::Algorithm algorithm) {
    const world::Snapshot snapshot = unedited_->Read();
    return Microseconds([&] {
             for (const Trip& trip : trips_)
               searcher_.FindPath(snapshot.view(), {trip.start, trip.goal, algorithm});
           }) /
           kSessions;
  }

  const BenchmarkMap& source_;
  const Options& options_;
  Game game_;
  std::shared_ptr<world::LiveMap> unedited_ =
      LoadAndSettle(game_.world(), source_.ToMap(options_.moves));
  std::deque<Cell> walls_;
  std::mt19937 random_{1};
  route::Searcher searcher_;
  std::vector<Trip> trips_;
};

}  // namespace

void MeasureSessions(const Options& options) {
  for (const BenchmarkMap& source : options.ReadMaps()) {
    Experiments experiments(source, options);
    PrintHeader(
        "10,000 sessions between random cells of " + source.name + ". Times are in microseconds.",
        {"Measure", "Sessions", "Beside", "Ratio"});
    experiments.Memory();
    experiments.Retargeting();
    experiments.UntouchedWalls();
    experiments.RandomEdits(/*at_edges=*/false);
    experiments.RandomEdits(/*at_edges=*/true);
  }
}

}  // namespace keiro::bench

#include "tests/bench/papers/presearch_paper.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/pathset/trip.h"
#include "server/route/searcher.h"
#include "server/search/waypoints.h"
#include "tests/bench/baselines/astar.h"
#include "tests/bench/baselines/dstar_lite.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/papers/paper_maps.h"
#include "tests/bench/papers/referee.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

using baselines::DStarLite;
using grid::Cell;
using route::Algorithm;
using route::Layer;
using Path = std::span<const Cell>;
using Finder = std::function<Path(Trip)>;

// Mean milliseconds for a tick in which the goal stays, and for one in which it steps aside.
using Ticks = std::array<double, 2>;

// One map, loaded as the server would, and the experiments on it. Each gives a table's row.
class Experiments {
 public:
  explicit Experiments(const BenchmarkMap& map) : map_(map), grid_(ToGrid(map)), referee_(map) {
    const grid::Map cells = map.ToMap(/*moves=*/4);
    build_seconds_ = Microseconds([&] { live_ = LoadAndSettle(world_, cells); }) / 1e6;
  }

  Row Indexes() const {
    const world::IndexReport report = live_->Summarise(live_->Latest()).indexes;
    return {map_.name, Figure(build_seconds_), Figure(static_cast<double>(report.bytes) / 1e6),
            std::to_string(report.landmarks)};
  }

  Row TripsAnywhere() {
    const std::vector<double> means =
        Race({Queries(BaselineAStar()), Queries(Engine(Algorithm::kAStar, Layer::kAStar)),
              Queries(Engine(Algorithm::kAuto, Layer::kLandmarks))},
             /*rounds=*/3);
    // These take long enough for one round to do, now that the searcher is warm.
    const double diagonal = Queries(Engine(Algorithm::kPresearch, Layer::kPresearch))();
    const double sides = Queries(Engine(Algorithm::kPresearchSides, Layer::kPresearch))();
    return {map_.name,
            Figure(means[0]),
            Figure(means[1]),
            Figure(diagonal),
            Figure(sides),
            Figure(means[2]),
            Times(std::min(means[0], means[1]) / means[2])};
  }

  std::array<Row, 2> TripsOnTheOldPath() {
    std::array<Row, 2> rows = {Row{map_.name}, Row{map_.name}};
    const auto add = [&](const Finder& plan, const Finder& move) {
      const Ticks ticks = Follow(plan, move);
      for (size_t i = 0; i < rows.size(); ++i) rows[i].push_back(Figure(ticks[i]));
    };
    for (const auto ties : {DStarLite::Ties::kPublished, DStarLite::Ties::kDeep}) {
      DStarLite planner(grid_, DStarLite::Root::kStart, ties);
      add(Calling(planner, &DStarLite::Plan), Calling(planner, &DStarLite::Move));
    }
    const Finder best = Engine(Algorithm::kAuto, Layer::kLandmarks);
    add(best, BaselineAStar());
    add(best, Engine(Algorithm::kPresearch, Layer::kPresearch));
    add(best, best);
    const Finder session = Session();
    add(session, session);
    return rows;
  }

 private:
  template <typename P>
  static Finder Calling(P& planner, void (P::*find)(Cell, Cell)) {
    return [&planner, find](Trip trip) {
      (planner.*find)(trip.start, trip.goal);
      return planner.path();
    };
  }

  Finder BaselineAStar() { return Calling(astar_, &baselines::AStar::Plan); }

  Finder Engine(Algorithm algorithm, Layer layer) {
    return [=, this, snapshot = std::make_shared<world::Snapshot>(live_->Read())](Trip trip) {
      const route::Answer answer =
          searcher_.FindPath(snapshot->view(), {trip.start, trip.goal, algorithm});
      if (answer.layer != layer && algorithm != Algorithm::kAuto)
        Require(trip.start == trip.goal, "the wrong layer answered");
      return answer.waypoints;
    };
  }

  Finder Session() {
    return [this, snapshot = std::make_shared<world::Snapshot>(live_->Read())](Trip trip) {
      session_.Update(snapshot->view(), trip.start, trip.goal, {}, scratch_);
      return session_.answer().waypoints;
    };
  }

  // Checks what `find` answers, and adds its share of the mean to `milliseconds`.
  Path Time(const Finder& find, Trip trip, double& milliseconds) {
    Path path;
    milliseconds +=
        Microseconds([&] { path = find(trip); }) / 1e3 / static_cast<double>(map_.trips.size());
    referee_.Check(trip, path);
    return path;
  }

  Contender Queries(const Finder& find) {
    return [this, find] {
      double milliseconds = 0;
      for (const Trip& trip : map_.trips) Time(find, trip, milliseconds);
      return milliseconds;
    };
  }

  // Plans each trip, untimed, and then plays both kinds of tick.
  Ticks Follow(const Finder& plan, const Finder& move) {
    Ticks ticks = {};
    for (Trip trip : map_.trips) {
      Path path = plan(trip);
      for (const bool goal_moves : {false, true}) {
        trip = Advance(path, goal_moves);
        path = Time(move, trip, ticks[goal_moves ? 1 : 0]);
      }
    }
    return ticks;
  }

  // As in the paper's example, the start goes two cells along the path. A goal that moves goes to a
  // neighbour, off the path if it can.
  Trip Advance(Path waypoints, bool goal_moves) const {
    std::vector<Cell> path;
    search::ForEachCell(waypoints, [&](Cell cell) { path.push_back(cell); });
    if (path.size() < 4) return {path.front(), path.back()};
    if (!goal_moves) return {path[2], path.back()};
    const Cell behind = path[path.size() - 2];
    Cell goal = behind;
    baselines::ForEachNeighbour(grid_, path.back(), [&](Cell beside, int /*direction*/) {
      if (beside != behind) goal = beside;
    });
    return {path[2], goal};
  }

  const BenchmarkMap& map_;
  baselines::Grid grid_;
  Referee referee_;
  baselines::AStar astar_{grid_};
  world::World world_;
  std::shared_ptr<world::LiveMap> live_;
  double build_seconds_ = 0;
  route::Searcher searcher_;
  pathset::Trip session_;
  pathset::Scratch scratch_;
};

}  // namespace

void ReproducePresearchPaper(const PresearchPaperOptions& options) {
  Require(options.side % 2 == 1, "--side must be odd");
  PrintHeader("Mean ms a query. The lead is over the faster A*.",
              {"Map", "Baseline A*", "`astar`", "`presearch`", "`presearch-sides`", "`auto`",
               "Lead of `auto`"});
  std::vector<Row> indexes;
  std::vector<Row> goal_stays;
  std::vector<Row> goal_moves;
  for (const BenchmarkMap& map : PresearchMaps(options.side, options.trips)) {
    Experiments experiments(map);
    PrintRow(experiments.TripsAnywhere());
    indexes.push_back(experiments.Indexes());
    const auto [stays, moves] = experiments.TripsOnTheOldPath();
    goal_stays.push_back(stays);
    goal_moves.push_back(moves);
  }
  PrintTable("The indexes.", {"Map", "Seconds to build", "MB", "Cost maps"}, indexes);
  const Row columns = {"Map",         "MT-D* Lite", "MT-D* Lite, deep", "Baseline A*",
                       "`presearch`", "`auto`",     "Session"};
  PrintTable("Mean ms when the start advances two cells, and the goal stays.", columns, goal_stays);
  PrintTable("Mean ms when the start advances two cells, and the goal steps aside.", columns,
             goal_moves);
}

}  // namespace keiro::bench

#include "tests/bench/papers/pathset_paper.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <numeric>
#include <random>
#include <span>

#include "absl/strings/str_cat.h"
#include "server/search/waypoints.h"
#include "tests/bench/baselines/astar.h"
#include "tests/bench/baselines/dijkstra.h"
#include "tests/bench/baselines/dstar_lite.h"
#include "tests/bench/baselines/path_list.h"
#include "tests/bench/baselines/subtree_repair.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/papers/entrant.h"
#include "tests/bench/papers/keiro_planners.h"
#include "tests/bench/papers/paper_maps.h"
#include "tests/bench/papers/referee.h"
#include "tests/bench/papers/samples.h"
#include "tests/bench/papers/stage.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

using baselines::DStarLite;
using grid::Cell;
using Habit = Entrant::Habit;

// One entrant, and the microseconds that it took.
struct Lane {
  std::unique_ptr<Entrant> entrant;
  Samples set_up = {};
  Samples walls = {};
  Samples walls_always = {};  // With Habit::kAlways.
};

constexpr size_t kSearchingLanes = 7;

// The searching baselines, then `other`, and last a session.
std::vector<Lane> LineUp(const Stage& stage, std::unique_ptr<Entrant> other) {
  const baselines::Grid& grid = stage.grid();
  using enum DStarLite::Root;
  using enum DStarLite::Ties;
  std::vector<Lane> lanes;
  lanes.push_back({Enter("A*", baselines::AStar(grid))});
  lanes.push_back({Enter("D* Lite", DStarLite(grid, kGoal, kPublished))});
  lanes.push_back({Enter("D* Lite, deep", DStarLite(grid, kGoal, kDeep))});
  lanes.push_back({Enter("MT-D* Lite", DStarLite(grid, kStart, kPublished))});
  lanes.push_back({Enter("MT-D* Lite, deep", DStarLite(grid, kStart, kDeep))});
  lanes.push_back({Enter("Dijkstra", baselines::Dijkstra(grid))});
  lanes.push_back({Enter("Subtree repair", baselines::SubtreeRepair(grid))});
  lanes.push_back({std::move(other)});
  lanes.push_back({Enter("Session", SessionPlanner(stage.view()))});
  return lanes;
}

// How many times a session's figure goes into the least of the searching baselines'.
template <typename Measure>
std::string Lead(std::span<const Lane> lanes, Measure measure) {
  double least = std::numeric_limits<double>::infinity();
  for (const Lane& lane : lanes.first(kSearchingLanes))
    least = std::min(least, measure(lane.walls));
  return Times(least / measure(lanes.back().walls));
}

double Mean(const Samples& samples) { return samples.Mean(); }
double Tail(const Samples& samples) { return samples.Percentile(99); }

// A map on which walls are put up, met, checked and taken down.
struct Arena {
  explicit Arena(const BenchmarkMap& map) : stage(map), referee(map) {}

  // Returns microseconds, less what reading the clock takes.
  double Trial(Entrant& entrant, Trip trip, Cell wall, Habit habit) {
    stage.PutWall(wall);
    Microseconds([] {});  // So that neither of the next two finds the clock's code cold.
    const double overhead = Microseconds([] {});
    const double time = entrant.Meet(wall, habit);
    referee.Check(trip, entrant.path(), wall);
    stage.RemoveWall();
    return time - overhead;
  }

  Stage stage;
  Referee referee;
};

std::vector<Cell> RandomWalls(const BenchmarkMap& map, Trip trip, std::mt19937& random) {
  std::vector<Cell> walls;
  while (walls.size() < 100) {
    const Cell wall = AnyOpenCell(map, random);
    if (wall != trip.start && wall != trip.goal) walls.push_back(wall);
  }
  return walls;
}

// Entrants take turns at whole passes over the walls, each in a new order, so that the processor
// cannot learn what comes next.
void RaceOnRandomWalls(const BenchmarkMap& map) {
  constexpr int kRounds = 15;
  constexpr int kPasses = 16;
  const Trip trip = map.trips.front();
  std::mt19937 random(1);
  const std::vector<Cell> walls = RandomWalls(map, trip, random);
  std::vector<size_t> order(walls.size());
  std::iota(order.begin(), order.end(), 0);

  Arena arena(map);
  baselines::PathList list(arena.stage.grid());
  list.Plan(trip.start, trip.goal);
  std::vector<Lane> lanes = LineUp(arena.stage, Enter("List of paths", list));
  const auto pass = [&](Entrant& entrant, Habit habit, Samples& samples, int round) {
    std::ranges::shuffle(order, random);
    for (const size_t i : order) {
      entrant.Restore();
      samples.Add(i, round, arena.Trial(entrant, trip, walls[i], habit) / kPasses);
    }
  };
  for (int round = 0; round < kRounds; ++round) {
    for (Lane& lane : lanes) {
      lane.entrant->SetUp(trip);  // Listing paths empties the caches for whoever is next.
      lane.set_up.Add(0, round, lane.entrant->SetUp(trip));
      lane.entrant->Save();
    }
    for (int i = 0; i < kPasses; ++i) {
      for (Lane& lane : lanes) pass(*lane.entrant, Habit::kSkip, lane.walls, round);
      for (Lane& lane : lanes) pass(*lane.entrant, Habit::kAlways, lane.walls_always, round);
    }
  }

  PrintHeader(absl::StrCat(map.name, ": ", list.listed(), " paths of ", list.path().size() - 1,
                           " steps. Nanoseconds a wall."),
              {"Planner", "Mean", "Variance", "99th percentile", "Mean, never skipping", "Set-up"});
  for (const Lane& lane : lanes) {
    PrintRow({lane.entrant->name(), Figure(Mean(lane.walls) * 1e3),
              Figure(lane.walls.Variance() * 1e6), Figure(Tail(lane.walls) * 1e3),
              Figure(Mean(lane.walls_always) * 1e3), Figure(Mean(lane.set_up) * 1e3)});
  }
  const Lane& listed = lanes[kSearchingLanes];
  const auto total = [&](const Lane& lane) {
    return Mean(lane.set_up) + Mean(lane.walls) * static_cast<double>(walls.size());
  };
  PrintRow({"Lead over the best search", Lead(lanes, Mean), "", Lead(lanes, Tail), "", ""});
  PrintRow({"Lead over the list", Times(Mean(listed.walls) / Mean(lanes.back().walls)), "",
            Times(Tail(listed.walls) / Tail(lanes.back().walls)), "", ""});
  PrintRow({"The same, with set-up", Times(total(listed) / total(lanes.back())), "", "", "", ""});
}

// `count` trips spread evenly over the scenario, of those with room for a wall between their ends.
std::vector<Trip> SpreadTrips(const BenchmarkMap& map, size_t count) {
  std::vector<Trip> all = map.trips;
  std::erase_if(all, [](Trip trip) { return baselines::Manhattan(trip.start, trip.goal) < 2; });
  Require(!all.empty(), map.name + " has no trip with room for a wall");
  std::vector<Trip> trips(count);
  for (size_t i = 0; i < count; ++i) trips[i] = all[(2 * i + 1) * all.size() / (2 * count)];
  return trips;
}

// The cell that lies `share` of the way from the start, but on neither end.
Cell CellAlong(std::span<const Cell> waypoints, Cell start, double share) {
  std::vector<Cell> path;
  search::ForEachCell(waypoints, [&](Cell cell) { path.push_back(cell); });
  Require(!path.empty(), "a trip of the scenario has no path");
  if (path.front() != start) std::ranges::reverse(path);
  return path[1 + static_cast<size_t>(share * static_cast<double>(path.size() - 2))];
}

// Entrants take turns at whole passes over the trips. Each wall comes straight after its set-up.
std::vector<Lane> RaceOnPaths(Arena& arena, std::span<const Trip> trips) {
  constexpr int kRounds = 3;
  std::vector<Lane> lanes = LineUp(arena.stage, Enter("`auto`", QueryPlanner(arena.stage.view())));
  for (int round = 0; round < kRounds; ++round) {
    for (Lane& lane : lanes) {
      Entrant& entrant = *lane.entrant;
      std::mt19937 random(1);
      for (size_t i = 0; i < trips.size(); ++i) {
        lane.set_up.Add(i, round, entrant.SetUp(trips[i]));
        const double share = static_cast<double>(random() % 1000) / 1000;
        const Cell wall = CellAlong(entrant.path(), trips[i].start, share);
        lane.walls.Add(i, round, arena.Trial(entrant, trips[i], wall, Habit::kSkip));
      }
    }
  }
  return lanes;
}

void RaceOnRealMaps(const PathSetPaperOptions& options) {
  Row columns;
  std::vector<Row> means;
  std::vector<Row> tails;
  std::vector<Row> set_ups;
  for (const std::string& path : options.maps) {
    const BenchmarkMap map = ReadBenchmarkMap(path);
    Arena arena(map);
    const std::vector<Lane> lanes = RaceOnPaths(arena, SpreadTrips(map, options.trips));
    columns = {"Map"};
    for (auto* table : {&means, &tails, &set_ups}) table->push_back({map.name});
    for (const Lane& lane : lanes) {
      columns.push_back(lane.entrant->name());
      means.back().push_back(Figure(Mean(lane.walls)));
      tails.back().push_back(Figure(Tail(lane.walls)));
      set_ups.back().push_back(Figure(Mean(lane.set_up)));
    }
    means.back().push_back(Lead(lanes, Mean));
    tails.back().push_back(Lead(lanes, Tail));
  }
  PrintTable("Mean microseconds to set up.", columns, set_ups);
  columns.emplace_back("Lead");
  PrintTable("Mean microseconds for a wall on the path. The lead is over the best baseline.",
             columns, means);
  PrintTable("The 99th percentile of the same.", columns, tails);
}

}  // namespace

void ReproducePathSetPaper(const PathSetPaperOptions& options) {
  for (const BenchmarkMap& map : PathSetMaps()) RaceOnRandomWalls(map);
  if (!options.maps.empty()) RaceOnRealMaps(options);
}

}  // namespace keiro::bench

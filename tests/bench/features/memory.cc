#include "tests/bench/features/memory.h"

#include <malloc.h>

#include <chrono>
#include <cmath>
#include <fstream>
#include <memory>
#include <random>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/route/searcher.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/features/arena.h"
#include "tests/bench/features/designer.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

double HeapMegabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

// Makes the process's peak what it holds now.
void ForgetPeak() {
  malloc_trim(0);
  Require(static_cast<bool>(std::ofstream("/proc/self/clear_refs") << "5" << std::flush),
          "the peak of memory could not be reset");
}

double PeakMegabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024 / 1e6;
}

// What happens on one fork: its walls go up one by one, and then its trip is asked.
struct Match {
  Journey trip;
  std::vector<grid::Change> walls = {};
  double cost = 0;
};

std::vector<Match> PlanMatches(const Level& level) {
  baselines::TerrainFinder finder = level.ToBaseline();
  const grid::Extent floor = level.shape.floor();
  std::mt19937 random(1);
  std::vector<Match> matches;
  for (const Journey& trip : Sample(level.trips, 200)) {
    Match& match = matches.emplace_back(Match{trip});
    while (match.walls.size() < 100) {
      const Voxel cell = {static_cast<int>(random() % floor.width),
                          static_cast<int>(random() % floor.height)};
      if (!finder.grid().IsOpen(cell)) continue;
      finder.grid().Cover({cell});
      match.walls.emplace_back(grid::Block{{{cell.x, cell.y}}});
    }
    match.cost = finder.FindPath(trip.start, trip.goal);
    finder.grid().Uncover();
  }
  return matches;
}

Row WeighForks(const Level& level, const std::vector<Match>& matches, size_t index_bytes) {
  world::World world({.index_bytes = index_bytes});
  // A server's searchers serve all of its maps, so their memory is left out.
  const auto cost_on = [&](const world::LiveMap& map, const Journey& trip) {
    route::Searcher searcher;
    return CostOn(map.Read(), searcher, trip);
  };
  const double empty = HeapMegabytes();
  std::vector<std::shared_ptr<world::LiveMap>> copies;
  std::vector<double> loads;
  double parent = 0;
  while (copies.size() < 10) {
    loads.push_back(Microseconds([&] { copies.push_back(LoadAndSettle(world, level.ToMap())); }));
    cost_on(*copies.back(), matches[copies.size()].trip);
    if (copies.size() == 1) parent = HeapMegabytes() - empty;
  }
  const double with_copies = HeapMegabytes();

  std::vector<double> forkings;
  for (const Match& match : matches) {
    const std::string name = absl::StrCat("match-", forkings.size());
    std::shared_ptr<world::LiveMap> fork;
    forkings.push_back(Microseconds(
        [&] { fork = world.Fork(copies.front()->name(), name, {std::chrono::hours(1)}).value(); }));
    for (const grid::Change& wall : match.walls)
      Require(fork->Edit({&wall, 1}).ok(), "an edit failed");
    Require(std::abs(cost_on(*fork, match.trip) - match.cost) < 1e-6, "a fork's cost is wrong");
  }
  const double forks = HeapMegabytes() - with_copies;
  return {Figure(parent),
          Figure(forks),
          Figure(with_copies - empty),
          Times((parent + forks) / (with_copies - empty)),
          Figure(Quantile(forkings, 0.5)),
          Figure(Quantile(loads, 0.5))};
}

}  // namespace

void PrintVoxelScenarioHeader() {
  PrintHeader("Keiro alone on the voxel scenarios, with 26 moves.",
              {"Map", "Million voxels", "Costs as published", "Mean microseconds", "Peak MB"});
}

void MeasureVoxelScenario(const std::string& name, const Level& level, size_t trips) {
  ForgetPeak();
  world::World world;
  const world::Snapshot snapshot = LoadAndSettle(world, level.ToMap())->Read();
  const std::vector<Journey> sample = Sample(level.trips, trips);
  route::Searcher searcher;
  const Pass pass =
      Ask(sample, [&](const Journey& trip) { return CostOn(snapshot, searcher, trip); });
  for (size_t i = 0; i < sample.size(); ++i) {
    const double published = sample[i].published_cost;
    Require(std::abs(pass.answers[i] - published) <= 1e-6 * published,
            absl::StrFormat("%s: the cost from %s is %.6f, but %.6f is published", name,
                            Describe(sample[i].start), pass.answers[i], published));
  }
  PrintRow({name, Figure(static_cast<double>(level.shape.cells()) / 1e6),
            absl::StrCat(sample.size(), " of ", sample.size()), Figure(pass.microseconds),
            Figure(PeakMegabytes())});
}

void MeasureForks(const std::string& name, const Level& level) {
  PrintHeader("Forks and copies of " + name + ". The ratio counts the parent with its forks.",
              {"Map", "Parent, MB", "200 forks, MB", "10 copies, MB", "Ratio", "Fork, microseconds",
               "Load a copy, microseconds"});
  for (const bool painted : {false, true}) {
    const Level own = painted ? Painted(level) : level;
    const std::vector<Match> matches = PlanMatches(own);
    for (const size_t index_bytes : {size_t{0}, world::WorldOptions().index_bytes}) {
      Row row = WeighForks(own, matches, index_bytes);
      row.insert(row.begin(), absl::StrCat(painted ? "Painted" : "Unpainted",
                                           index_bytes == 0 ? ", no index" : ", indexed"));
      PrintRow(row);
    }
  }
}

}  // namespace keiro::bench

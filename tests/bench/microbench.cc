// keiro-microbench: how the cost of loading and editing grows with a map's side.

#include <benchmark/benchmark.h>

#include <random>
#include <string>
#include <vector>

#include "server/route/view_pool.h"
#include "tests/bench/benchmark_map.h"

namespace keiro::bench {
namespace {

// One cell in ten is a wall.
BenchmarkMap Noise(const benchmark::State& state) {
  const int side = static_cast<int>(state.range(0));
  BenchmarkMap map = {
      "noise", {side, side}, std::string(static_cast<size_t>(side) * side, '.'), {}};
  std::mt19937 random(1);
  for (char& cell : map.cells) cell = random() % 10 == 0 ? '#' : '.';
  return map;
}

void LoadUntilReadyToAnswer(benchmark::State& state) {
  const BenchmarkMap noise = Noise(state);
  for ([[maybe_unused]] auto round : state) {
    const grid::Map map = noise.ToMap();
    benchmark::DoNotOptimize(route::View(map, map.profile(), {}));
  }
}

// A door shuts somewhere, or opens again, and a view is brought up to the new version.
void EditOneCellUntilReadyToAnswer(benchmark::State& state) {
  grid::Map map = Noise(state).ToMap();
  route::ViewPool views(map.profile());
  views.Open(map);
  std::mt19937 random(2);
  std::uniform_int_distribution<int> anywhere(0, map.extent().width - 1);
  for ([[maybe_unused]] auto round : state) {
    const grid::Change change =
        map.edits() % 2 == 0
            ? grid::Change(grid::PutObstacle{{"door", {{anywhere(random), anywhere(random)}}}})
            : grid::RemoveObstacle{"door"};
    map = map.Edit({&change, 1}).value();
    benchmark::DoNotOptimize(views.Open(map));
  }
}

BENCHMARK(LoadUntilReadyToAnswer)->Arg(512)->Arg(1581)->Arg(5001)->Unit(benchmark::kMillisecond);
BENCHMARK(EditOneCellUntilReadyToAnswer)
    ->Arg(512)
    ->Arg(1581)
    ->Arg(5001)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace keiro::bench

#include "tests/bench/preparing.h"

#include <benchmark/benchmark.h>

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "server/route/view.h"
#include "tests/bench/papers/paper_maps.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

// Breadth first with 4 moves, from the start of the map's last trip: the cost of every cell that it
// reaches, from the map's text.
std::vector<int32_t> Flood(const BenchmarkMap& map) {
  const int pitch = map.extent.width + 1;
  std::vector<int32_t> costs(static_cast<size_t>(pitch) * (map.extent.height + 2));
  for (int y = 0; y < map.extent.height; ++y) {
    const char* row = &map.cells[static_cast<size_t>(y) * map.extent.width];
    int32_t* out = &costs[static_cast<size_t>(y + 1) * pitch];
    for (int x = 0; x < pitch - 1; ++x) out[x] = row[x] == '.' ? -1 : 0;
  }
  std::vector<int> level = {(map.trips.back().start.y + 1) * pitch + map.trips.back().start.x};
  std::vector<int> next;
  costs[level.front()] = 0;
  for (int32_t cost = 1; !level.empty(); ++cost, level.swap(next), next.clear()) {
    for (const int cell : level) {
      for (const int neighbour : {cell - 1, cell + 1, cell - pitch, cell + pitch}) {
        if (costs[neighbour] >= 0) continue;
        costs[neighbour] = cost;
        next.push_back(neighbour);
      }
    }
  }
  return costs;
}

// The median microseconds from blocking or opening a cell until the new version can be searched.
double EditOneCell(const BenchmarkMap& source, world::LiveMap& map) {
  std::mt19937 random(1);
  std::vector<double> times;
  for (int door = 0; door < 2000; ++door) {
    const grid::Rectangle area = {AnyOpenCell(source, random)};
    for (const grid::Change& change :
         {grid::Change(grid::Block{area}), grid::Change(grid::Open{area})}) {
      times.push_back(Microseconds([&] {
        map.Edit({&change, 1}).IgnoreError();
        map.Read();
      }));
    }
  }
  return Quantile(times, 0.5);
}

}  // namespace

void MeasurePreparing(const Options& options) {
  PrintHeader("Loading, indexing and editing.",
              {"Map", "Load, ms", "Flood, ms", "Indexes, s", "Bytes a cell", "Landmarks", "Labels",
               "Edit, microseconds"});
  for (const BenchmarkMap& source : options.ReadMaps()) {
    const auto load = [&] {
      const grid::Map map = source.ToMap(options.moves);
      benchmark::DoNotOptimize(route::View(map, map.profile(), {}));
    };
    const std::vector<double> times =
        Race({[&] { return Microseconds(load); },
              [&] { return Microseconds([&] { benchmark::DoNotOptimize(Flood(source)); }); }},
             3 * options.rounds);
    world::World world;
    std::shared_ptr<world::LiveMap> map;
    const double indexing =
        Microseconds([&] { map = LoadAndSettle(world, source.ToMap(options.moves)); });
    const world::IndexReport report = map->Summarise(map->Latest()).indexes;
    PrintRow(
        {source.name, Figure(times[0] / 1e3), Figure(times[1] / 1e3), Figure(indexing / 1e6),
         Figure(static_cast<double>(report.bytes) / static_cast<double>(source.extent.cells())),
         std::to_string(report.landmarks), report.labels ? "yes" : "no",
         Figure(EditOneCell(source, *map))});
  }
}

}  // namespace keiro::bench

#include "tests/bench/benchmark_map.h"

#include <chrono>
#include <stdexcept>
#include <utility>

#include "client/formats/map_reader.h"
#include "client/formats/scenario.h"
#include "client/formats/text_file.h"
#include "server/world/names.h"

namespace keiro::bench {

grid::Map BenchmarkMap::ToMap(int moves) const {
  grid::Profile profile = grid::Profile::Standard();
  profile.moves = moves;
  return grid::Map::Create(extent, cells, profile).value();
}

BenchmarkMap ReadBenchmarkMap(const std::filesystem::path& path) {
  formats::MapFile file = formats::ParseMap(path.string(), formats::ReadFile(path).value()).value();
  BenchmarkMap map = {path.stem(),
                      grid::ToShape(file.width, file.height, 1).value().floor(),
                      std::move(file.cells),
                      {},
                      path};
  const auto queries = formats::ReadScenario(path.string() + ".scen");
  for (const formats::ScenarioQuery& query : queries.value()) {
    map.trips.push_back({{query.start_x, query.start_y}, {query.goal_x, query.goal_y}});
  }
  return map;
}

void Settle(world::LiveMap& map, const grid::Overrides& profile) {
  Require(map.AwaitIndexes(map.Latest(), std::chrono::hours(1), profile).value(),
          "the indexes were never ready");
}

std::shared_ptr<world::LiveMap> LoadAndSettle(world::World& world, const grid::Map& map) {
  std::shared_ptr<world::LiveMap> live = world.Create(world::UnguessableId(), map).value().map;
  Settle(*live);
  return live;
}

void Require(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error(what);
}

}  // namespace keiro::bench

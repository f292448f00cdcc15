// The maps that benchmarks run on. Whatever goes wrong here or in a benchmark throws.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "server/grid/map.h"
#include "server/world/world.h"

namespace keiro::bench {

struct Trip {
  grid::Cell start;
  grid::Cell goal;
};

struct BenchmarkMap {
  std::string name;
  grid::Extent extent;
  std::string cells;
  std::vector<Trip> trips;
  std::string path = {};  // Empty for one that was generated.

  grid::Map ToMap(int moves = 8) const;
};

// The six maps that most tables are of, within the folder of the Moving AI benchmarks.
inline constexpr std::array kMainMaps = {"dao/brc202d.map",       "sc1/TheFrozenSea.map",
                                         "mazes/maze512-4-0.map", "random/random512-10-0.map",
                                         "rooms/16room_000.map",  "street/Berlin_0_1024.map"};

// A Moving AI map and the trips of the scenario file beside it.
BenchmarkMap ReadBenchmarkMap(const std::filesystem::path& path);

// Waits until the map's indexes have caught up.
void Settle(world::LiveMap& map, const grid::Overrides& profile = {});

// Loads a map as the server would, and waits for its indexes.
std::shared_ptr<world::LiveMap> LoadAndSettle(world::World& world, const grid::Map& map);

// Stops the benchmark, with `what` as the reason, unless `condition` holds.
void Require(bool condition, const std::string& what);

}  // namespace keiro::bench

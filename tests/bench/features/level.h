#pragma once

#include <cstddef>
#include <filesystem>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "server/grid/map.h"
#include "tests/bench/baselines/terrain_finder.h"

namespace keiro::bench {

using grid::Voxel;

struct Journey {
  Voxel start;
  Voxel goal;
  double published_cost = 0;  // On the map of the scenario file, as it is there.
};

// A map with all that Keiro and the baselines must agree on, and the trips that are asked on it.
struct Level {
  grid::Shape shape;
  std::string cells;
  grid::Profile profile = grid::Profile::Standard();
  std::vector<grid::Link> links = {};
  std::vector<Journey> trips = {};

  size_t IndexOf(Voxel cell) const {
    return (static_cast<size_t>(cell.z) * shape.floor().height + cell.y) * shape.floor().width +
           cell.x;
  }
  bool IsOpen(Voxel cell) const {
    return shape.box().Contains(cell) && profile.CanEnter(cells[IndexOf(cell)]);
  }
  // Changes the open cells of `area`.
  void Paint(const grid::Box& area, char terrain);

  grid::Map ToMap() const;
  baselines::TerrainFinder ToBaseline() const;
};

// A Moving AI map, flat or of voxels, and the trips of the scenario file beside it.
Level ReadLevel(const std::filesystem::path& path);

// At most `most` trips, evenly spread.
std::vector<Journey> Sample(std::span<const Journey> trips, size_t most);

std::vector<Voxel> EndsOf(std::span<const Journey> trips, Voxel Journey::*end);

// The cells of a floor that are at most `radius` from `centre` both ways.
inline grid::Box Square(Voxel centre, int radius) {
  return {centre - Voxel{radius, radius}, centre + Voxel{radius, radius}};
}

Voxel AnyCellOf(const grid::Box& box, std::mt19937& random);  // On its lowest floor.

// Every cell of a path that takes no link.
std::vector<Voxel> CellsOf(std::span<const Voxel> waypoints);

// The blocked cell that comes first after `cell` in the order of the map, round to its beginning.
Voxel WallAfter(const Level& level, Voxel cell);

}  // namespace keiro::bench

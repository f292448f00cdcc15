#include "tests/bench/features/level.h"

#include <algorithm>
#include <utility>

#include "client/formats/map_reader.h"
#include "client/formats/scenario.h"
#include "client/formats/text_file.h"

namespace keiro::bench {

void Level::Paint(const grid::Box& area, char terrain) {
  area.ForEach([&](Voxel cell) {
    if (IsOpen(cell)) cells[IndexOf(cell)] = terrain;
  });
}

grid::Map Level::ToMap() const {
  grid::Map map = grid::Map::Create(shape.floor(), cells, profile, shape.depth()).value();
  if (links.empty()) return map;
  std::vector<grid::Change> changes;
  for (const grid::Link& link : links) changes.emplace_back(grid::PutLink{link});
  return map.Edit(changes).value();
}

baselines::TerrainFinder Level::ToBaseline() const {
  return baselines::TerrainFinder({shape, cells, profile, links});
}

Level ReadLevel(const std::filesystem::path& path) {
  formats::MapFile file = formats::ParseMap(path.string(), formats::ReadFile(path).value()).value();
  Level level = {grid::ToShape(file.width, file.height, file.depth).value(), std::move(file.cells)};
  if (file.voxels) level.profile.moves = 26;
  const auto queries = formats::ReadScenario(path.string() + (file.voxels ? ".3dscen" : ".scen"));
  for (const formats::ScenarioQuery& query : queries.value()) {
    level.trips.push_back({{query.start_x, query.start_y, query.start_z},
                           {query.goal_x, query.goal_y, query.goal_z},
                           query.cost});
  }
  return level;
}

std::vector<Journey> Sample(std::span<const Journey> trips, size_t most) {
  std::vector<Journey> sample(std::min(most, trips.size()));
  for (size_t i = 0; i < sample.size(); ++i)
    sample[i] = trips[(2 * i + 1) * trips.size() / (2 * sample.size())];
  return sample;
}

std::vector<Voxel> EndsOf(std::span<const Journey> trips, Voxel Journey::*end) {
  std::vector<Voxel> ends(trips.size());
  std::ranges::transform(trips, ends.begin(), end);
  return ends;
}

Voxel AnyCellOf(const grid::Box& box, std::mt19937& random) {
  return box.least + Voxel{static_cast<int>(random() % box.size().x),
                           static_cast<int>(random() % box.size().y)};
}

std::vector<Voxel> CellsOf(std::span<const Voxel> waypoints) {
  std::vector<Voxel> cells = {waypoints.front()};
  for (const Voxel next : waypoints) {
    while (cells.back() != next) cells.push_back(cells.back() + UnitStep(next - cells.back()));
  }
  return cells;
}

Voxel WallAfter(const Level& level, Voxel cell) {
  const grid::Extent floor = level.shape.floor();
  while (level.IsOpen(cell)) {
    cell.x = (cell.x + 1) % floor.width;
    if (cell.x == 0) cell.y = (cell.y + 1) % floor.height;
  }
  return cell;
}

}  // namespace keiro::bench

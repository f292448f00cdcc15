#include "tests/server/support/contents.h"

#include <cstdlib>
#include <stdexcept>

#include "server/grid/rows.h"

namespace keiro::test {
namespace {

std::string TerrainOf(const grid::Map& map) {
  return grid::ReadRows(map, 0, map.shape().floor().height * map.shape().depth()).terrain;
}

}  // namespace

Contents::Contents(const grid::Map& map)
    : drawing(DrawingOf(map)),
      terrain(TerrainOf(map)),
      first_terrain(TerrainOf(map.Original())),
      profile(map.profile()),
      named_profiles(map.named_profiles()),
      frame(map.frame()),
      terrains(map.terrains()),
      link_divisor(map.link_divisor()) {
  Changes removals;
  map.obstacles().ForEach([&](const grid::Obstacle& obstacle) {
    obstacles[obstacle.id] = obstacle;
    removals.emplace_back(grid::RemoveObstacle{obstacle.id});
  });
  without_obstacles = DrawingOf(map.Edit(removals).value());
  map.links().ForEach([&](const grid::Link& link) { links[link.id] = link; });
}

void PrintTo(const Contents& contents, std::ostream* out) {
  *out << testing::PrintToString(contents.drawing) << " with " << contents.obstacles.size()
       << " obstacles, " << contents.links.size() << " links and " << contents.named_profiles.size()
       << " named profiles";
}

ScratchFolder::ScratchFolder() {
  std::string name = testing::TempDir() + "keiro-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

}  // namespace keiro::test

#include "tests/server/support/scene.h"

#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_join.h"
#include "server/grid/rows.h"

namespace keiro::test {
namespace {

grid::Cell Locate(const Drawing& rows, char mark) {
  for (int y = 0; y < std::ssize(rows); ++y) {
    if (const size_t x = rows[y].find(mark); x != std::string::npos)
      return {static_cast<int>(x), y};
  }
  return {};
}

}  // namespace

grid::Profile ProfileOf(grid::StepRule rule) {
  grid::Profile profile = grid::Profile::Standard();
  if (rule == grid::StepRule::kStraightOnly) profile.moves = 4;
  if (rule == grid::StepRule::kOneSideOpen) profile.corners = grid::Corners::kOne;
  if (rule == grid::StepRule::kAnySides) profile.corners = grid::Corners::kAlways;
  return profile;
}

grid::Map MapOf(const Drawing& rows, const grid::Profile& profile) {
  const grid::Extent extent = {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  return grid::Map::Create(extent, absl::StrJoin(rows, ""), profile).value();
}

Drawing WindingCorridor(int width, int height) {
  Drawing rows(height, std::string(width, '.'));
  for (int y = 1; y < height; y += 2) {
    rows[y].assign(width, '#');
    rows[y][y % 4 == 1 ? width - 1 : 0] = '.';
  }
  return rows;
}

Drawing DrawingOf(const grid::Map& map) {
  Drawing drawing;
  for (int y = 0; y < map.extent().height; ++y) {
    auto [terrain, covered] = grid::ReadRows(map, y, y + 1);
    for (size_t x = 0; x < terrain.size(); ++x) {
      if ((covered[x / 8] >> x % 8 & 1) != 0) terrain[x] = 'X';
    }
    drawing.push_back(terrain);
  }
  return drawing;
}

route::Indexes IndexesOf(const grid::Map& map, const grid::Profile& profile, int landmarks) {
  const grid::Board board(map, profile);
  route::Indexes indexes = {std::make_shared<const grid::RegionLabels>(board.ways()), nullptr};
  if (board.rules().motion != grid::Motion::kOnFloors) return indexes;
  indexes.landmarks = std::make_shared<const presearch::Landmarks>(
      presearch::Landmarks::Build(board.ways(), *indexes.regions, landmarks, {}).value());
  if (!board.weights().uniform()) return indexes;
  const presearch::Allowance plenty(int64_t{1} << 40, size_t{1} << 40);
  if (std::optional<presearch::Oracle> labels = presearch::Oracle::Build(board, plenty)) {
    indexes.labels = std::make_shared<const presearch::Oracle>(*std::move(labels));
  }
  return indexes;
}

Scene::Scene(const Drawing& rows, const grid::Profile& profile)
    : map_(MapOf(rows, profile)),
      indexes_(IndexesOf(map_, profile)),
      view_(map_, profile, indexes_),
      start_(Locate(rows, 'S')),
      goal_(Locate(rows, 'G')) {}

void Scene::Edit(const std::vector<grid::Change>& changes) {
  map_ = map_.Edit(changes).value();
  view_.MoveTo(map_, indexes_);
}

}  // namespace keiro::test

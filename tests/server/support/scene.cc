#include "tests/server/support/scene.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_join.h"
#include "client/check/plain_grid.h"
#include "server/grid/rows.h"

namespace keiro::test {
namespace {

grid::Cell Locate(const Drawing& rows, const grid::Shape& shape, char mark) {
  const size_t index = absl::StrJoin(rows, "").find(mark);
  if (index == std::string::npos) return {};
  const auto [width, height] = shape.floor();
  const int row = static_cast<int>(index) / width;
  return shape.CellOf({static_cast<int>(index) % width, row % height, row / height});
}

}  // namespace

route::Query Question::ToQuery(const grid::Shape& shape, route::Algorithm algorithm) const {
  route::Query query = {shape.Place(start), shape.Place(goals[0].least), algorithm};
  if (goals.size() > 1 || goals[0].cells() > 1) query.goals = goals;
  if (terms != route::Terms()) query.terms = &terms;
  return query;
}

grid::Profile ProfileOf(grid::StepRule rule) {
  grid::Profile profile = grid::Profile::Standard();
  if (rule == grid::StepRule::kStraightOnly) profile.moves = 4;
  if (rule == grid::StepRule::kOneSideOpen) profile.corners = grid::Corners::kOne;
  if (rule == grid::StepRule::kAnySides) profile.corners = grid::Corners::kAlways;
  return profile;
}

grid::Profile Weighing(const std::map<char, double>& weights) {
  grid::Profile profile = grid::Profile::Standard();
  for (const auto& [terrain, weight] : weights) {
    profile.weights[terrain] = grid::ToWeight(weight).value();
  }
  return profile;
}

grid::Change Setting(grid::Overrides profile) {
  return grid::SetProfile{std::make_shared<const grid::Overrides>(std::move(profile))};
}

grid::Map MapOf(const Drawing& rows, const grid::Profile& profile) {
  const grid::Extent floor = {static_cast<int>(rows[0].size()),
                              static_cast<int>(std::ranges::find(rows, "") - rows.begin())};
  const int depth = 1 + static_cast<int>(std::ranges::count(rows, ""));
  return grid::Map::Create(floor, absl::StrJoin(rows, ""), profile, depth).value();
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
  const int height = map.shape().floor().height;
  for (int y = 0; y < height * map.shape().depth(); ++y) {
    if (y > 0 && y % height == 0) drawing.emplace_back();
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
  if (std::optional<presearch::Labels> labels = presearch::Labels::Build(board, plenty)) {
    indexes.labels = std::make_shared<const presearch::Labels>(*std::move(labels));
  }
  return indexes;
}

Scene::Scene(const Drawing& rows, const grid::Profile& profile)
    : map_(MapOf(rows, profile)),
      indexes_(IndexesOf(map_, profile)),
      view_(map_, profile, indexes_),
      start_(Locate(rows, map_.shape(), 'S')),
      goal_(Locate(rows, map_.shape(), 'G')) {}

void Scene::Edit(const std::vector<grid::Change>& changes) {
  map_ = map_.Edit(changes).value();
  if (grid::Rules::Of(map_, map_.profile()) == view_.board().rules()) {
    view_.MoveTo(map_, indexes_);
  } else {
    indexes_ = IndexesOf(map_, map_.profile());
    view_ = route::View(map_, map_.profile(), indexes_);
  }
}

testing::AssertionResult Scene::Finds(double cost, const route::Terms& terms,
                                      std::optional<grid::Voxel> start,
                                      const std::vector<grid::Box>& goals) {
  const auto is_right = [&](const route::Answer& answer) {
    return answer.has_path() && check::SameCost(CostOf(answer), cost);
  };
  return AlwaysGives(is_right, terms, start, goals);
}

testing::AssertionResult Scene::Says(route::PathStatus status, const route::Terms& terms,
                                     std::optional<grid::Voxel> start,
                                     const std::vector<grid::Box>& goals) {
  const auto is_right = [&](const route::Answer& answer) { return answer.status == status; };
  return AlwaysGives(is_right, terms, start, goals);
}

testing::AssertionResult Scene::AlwaysGives(absl::FunctionRef<bool(const route::Answer&)> is_right,
                                            const route::Terms& terms,
                                            std::optional<grid::Voxel> start,
                                            std::vector<grid::Box> goals) {
  const grid::Shape& shape = map_.shape();
  if (goals.empty()) goals = {{shape.VoxelOf(goal_)}};
  const Question question = {start.value_or(shape.VoxelOf(start_)), goals, terms};
  for (const route::Algorithm algorithm : kEveryAlgorithm) {
    const route::Answer answer = FindPath(question.ToQuery(shape, algorithm));
    if (is_right(answer)) continue;
    return testing::AssertionFailure()
           << "layer " << static_cast<int>(answer.layer) << " gave status "
           << static_cast<int>(answer.status) << " and cost " << CostOf(answer);
  }
  return testing::AssertionSuccess();
}

}  // namespace keiro::test

#include "tests/bench/papers/stage.h"

#include <memory>
#include <optional>
#include <utility>

#include "server/grid/board.h"
#include "tests/bench/papers/referee.h"

namespace keiro::bench {
namespace {

route::Indexes BuildIndexes(const grid::Map& map) {
  const grid::Board board(map, map.profile());
  const auto regions = std::make_shared<const grid::RegionLabels>(board.ways());
  std::optional<presearch::Landmarks> landmarks =
      presearch::Landmarks::Build(board.ways(), *regions, 16, {});
  if (!landmarks.has_value()) return {regions, nullptr};
  return {regions, std::make_shared<const presearch::Landmarks>(*std::move(landmarks))};
}

}  // namespace

Stage::Stage(const BenchmarkMap& map)
    : grid_(ToGrid(map)),
      map_(map.ToMap(/*moves=*/4)),
      indexes_(BuildIndexes(map_)),
      view_(map_, map_.profile(), indexes_) {}

void Stage::PutWall(grid::Cell cell) {
  wall_ = cell;
  grid_[cell] = baselines::Ground::kWall;
  const grid::Change block = grid::Block{{cell}};
  view_.MoveTo(map_.Edit({&block, 1}).value(), indexes_);
}

void Stage::RemoveWall() {
  grid_[wall_] = baselines::Ground::kOpen;
  view_.MoveTo(map_, indexes_);
}

}  // namespace keiro::bench

#include "server/world/map_follower.h"

#include "server/grid/footing.h"
#include "server/grid/status_macros.h"

namespace keiro::world {
namespace {

std::vector<grid::Box> BoxesChanged(const grid::Map& before, const grid::Map& after) {
  const grid::Shape& shape = after.shape();
  if (!after.PricedAlike(before)) return {shape.box()};
  std::vector<grid::Box> boxes;
  after.ForEachChangedTile(before, [&](grid::Cell origin) {
    const grid::Box box = Overlap(grid::TileCells{origin, ~uint64_t{0}}.Hull(shape), shape.box());
    if (boxes.size() < MapFollower::kMostBoxes) return boxes.push_back(box);
    boxes.back() = Hull(boxes.back(), box);
  });
  return boxes;
}

}  // namespace

absl::StatusOr<MapFollower::News> MapFollower::Next() {
  KEIRO_ASSIGN_OR_RETURN(map, world_.Find(name_));
  if (map != map_) {
    map_ = map;
    map_->Subscribe(signal_);
    told_.reset();
  }
  Summary now = map_->Summarise(map_->Latest());
  News news = {true, now.version.number, now.indexes.ready, {map_->shape().box()}};
  if (told_.has_value()) {
    news.is_new =
        news.version != told_->version.number || news.indexes_ready != told_->indexes.ready;
    news.changed = BoxesChanged(told_->version.map, now.version.map);
  }
  told_ = std::move(now);
  return news;
}

}  // namespace keiro::world

// A map's overlay, taken off it and put on.

#include <array>
#include <memory>
#include <utility>

#include "server/grid/map.h"
#include "server/grid/status_macros.h"

namespace keiro::grid {

Overlay Map::overlay() const {
  Overlay overlay = {{}, {}, {}, profile(), named_profiles(), terrains_, link_divisor_};
  ForEachChangedTile(Original(), [&](Cell origin) {
    const EditedTile& tile = *edited_.Find(TileIndex(origin));
    const bool painted = tile.terrain != base_->tiles[TileIndex(origin)];
    if (!painted && tile.blocked == 0) return;
    overlay.tiles.push_back({shape().VoxelOf(origin), tile.blocked,
                             painted ? std::optional(tile.terrain) : std::nullopt});
  });
  obstacles_.ForEach([&](const Obstacle& obstacle) { overlay.obstacles.push_back(obstacle); });
  links_.ForEach([&](const Link& link) { overlay.links.push_back(link); });
  return overlay;
}

absl::StatusOr<Map> Map::With(Overlay overlay) const {
  Map map(base_, overlay.terrains);
  map.edits_ = edits_ + 1;
  const bool same_profiles =
      overlay.profile == profile() && overlay.named_profiles == named_profiles();
  map.profiles_ = same_profiles ? profiles_
                                : std::make_shared<const Profiles>(
                                      Profiles{overlay.profile, std::move(overlay.named_profiles)});
  map.link_divisor_ = overlay.link_divisor;
  KEIRO_RETURN_IF_ERROR(map.CheckProfiles());
  for (const Overlay::Tile& stored : overlay.tiles) {
    KEIRO_RETURN_IF_ERROR(CheckOnMap(shape(), stored.origin));
    EditedTile& tile = map.MutableTile(TileIndex(shape().CellOf(stored.origin)));
    tile.blocked = stored.blocked;
    if (stored.terrain.has_value()) tile.terrain = *stored.terrain;
  }
  // One at a time, since together they may pass the limit of an edit.
  for (Obstacle& obstacle : overlay.obstacles)
    KEIRO_RETURN_IF_ERROR(map.Apply(std::array<Change, 1>{PutObstacle{std::move(obstacle)}}));
  for (Link& link : overlay.links)
    KEIRO_RETURN_IF_ERROR(map.Apply(std::array<Change, 1>{PutLink{std::move(link)}}));
  map.edited_.ShareWith(edited_);
  map.obstacles_.ShareWith(obstacles_);
  map.links_.ShareWith(links_);
  return map;
}

}  // namespace keiro::grid

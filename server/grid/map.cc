#include "server/grid/map.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace keiro::grid {
namespace {

int TilesFor(int cells) { return (cells + kTileSide - 1) / kTileSide; }

absl::Status CheckTerrains(Extent extent, std::string_view cells, const Profile& profile) {
  TerrainSet known;
  for (int terrain = 0; terrain < std::ssize(profile.weights); ++terrain) {
    if (profile.Knows(static_cast<Terrain>(terrain))) known.Add(static_cast<Terrain>(terrain));
  }
  const auto* unknown = cells.begin();
  while (cells.end() - unknown >= 64 &&
         ~known.Members(reinterpret_cast<const Terrain*>(unknown)) == 0)
    unknown += 64;
  unknown = std::find_if_not(unknown, cells.end(), [&](Terrain t) { return profile.Knows(t); });
  if (unknown == cells.end()) return absl::OkStatus();
  const int64_t index = unknown - cells.begin();
  const std::string cell = absl::StrCat(index % extent.width, ",", index / extent.width);
  absl::Status status = absl::InvalidArgumentError(
      absl::StrFormat("terrain %s at cell %s is unknown; give it a weight or declare it blocked",
                      DescribeTerrain(*unknown), cell));
  status.SetPayload(kCellPayload, absl::Cord(cell));
  return status;
}

}  // namespace

absl::StatusOr<Extent> ToMapExtent(int64_t width, int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide ||
      width * height > kMaxCells) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "a map cannot be %dx%d: the limits are 1 to %d cells a side, and %d cells in all", width,
        height, kMaxSide, kMaxCells));
  }
  return Extent{static_cast<int>(width), static_cast<int>(height)};
}

absl::StatusOr<Map> Map::Create(Extent extent, std::string_view cells, const Profile& profile) {
  if (auto checked = ToMapExtent(extent.width, extent.height); !checked.ok()) {
    return checked.status();
  }
  if (std::ssize(cells) != extent.cells()) {
    return absl::InvalidArgumentError(absl::StrFormat("a %dx%d map has %d cells, but %d were given",
                                                      extent.width, extent.height, extent.cells(),
                                                      cells.size()));
  }
  if (auto status = ReducedWeights(profile).CheckFits(extent); !status.ok()) return status;
  if (auto status = CheckTerrains(extent, cells, profile); !status.ok()) return status;

  const int across = TilesFor(extent.width);
  std::vector<TileTerrain> tiles(static_cast<size_t>(across) * TilesFor(extent.height));
  for (int y = 0; y < extent.height; ++y) {
    const char* row = &cells[static_cast<size_t>(y) * extent.width];
    TileTerrain* tile = &tiles[static_cast<size_t>(y / kTileSide) * across];
    const int at = y % kTileSide * kTileSide;
    int x = 0;
    for (; x + kTileSide < extent.width; x += kTileSide, ++tile) {
      std::memcpy(&(*tile)[at], row + x, kTileSide);
    }
    std::memcpy(&(*tile)[at], row + x, extent.width - x);
  }
  return Map(std::make_shared<const Base>(Base{extent, profile, across, std::move(tiles)}));
}

Map::Map(std::shared_ptr<const Base> base) : base_(std::move(base)), edited_(base_->tiles.size()) {}

Tile Map::tile(Cell origin) const {
  const size_t index = TileIndex(origin);
  const EditedTile* edited = edited_.Find(index);
  if (edited == nullptr) return {base_->tiles[index]};
  return {edited->terrain, edited->blocked | edited->occupied};
}

void Map::ForEachChangedTile(const Map& other, absl::FunctionRef<void(Cell)> visit) const {
  edited_.ForEachDifference(other.edited_, [&](size_t index) {
    const int tile = static_cast<int>(index);
    visit(Cell{tile % base_->tiles_across, tile / base_->tiles_across} * kTileSide);
  });
}

}  // namespace keiro::grid

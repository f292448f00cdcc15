#include "server/grid/map.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/grid/rules.h"

namespace keiro::grid {
namespace {

int TilesFor(int cells) { return (cells + kTileSide - 1) / kTileSide; }

std::bitset<256> TerrainsOf(std::string_view cells) {
  std::bitset<256> terrains;
  TerrainSet seen;
  for (size_t first = 0; first < cells.size(); first += 64) {
    const std::string_view some = cells.substr(first, 64);
    if (some.size() == 64 && ~seen.Members(reinterpret_cast<const Terrain*>(some.data())) == 0)
      continue;
    for (const Terrain terrain : some) {
      terrains.set(terrain);
      seen.Add(terrain);
    }
  }
  return terrains;
}

absl::Status UnknownTerrain(const Shape& shape, std::string_view cells, const Profile& profile) {
  const int64_t index =
      std::ranges::find_if_not(cells, [&](Terrain t) { return profile.Knows(t); }) - cells.begin();
  const auto [width, height] = shape.floor();
  std::string cell = absl::StrCat(index % width, ",", index / width % height);
  if (shape.depth() > 1) absl::StrAppend(&cell, ",", index / width / height);
  absl::Status status = absl::InvalidArgumentError(
      absl::StrFormat("terrain %s at cell %s is unknown; give it a weight or declare it blocked",
                      DescribeTerrain(cells[index]), cell));
  status.SetPayload(kCellPayload, absl::Cord(cell));
  return status;
}

std::vector<TileTerrain> TilesOf(const Shape& shape, std::string_view cells) {
  const int width = shape.floor().width;
  const int across = TilesFor(width);
  std::vector<TileTerrain> tiles(static_cast<size_t>(across) * TilesFor(shape.sheet().height));
  const char* row = cells.data();
  shape.box().ForEachRow([&](Voxel first) {
    const int y = shape.CellOf(first).y;
    TileTerrain* tile = &tiles[static_cast<size_t>(y / kTileSide) * across];
    const int at = y % kTileSide * kTileSide;
    int x = 0;
    for (; x + kTileSide < width; x += kTileSide, ++tile) {
      std::memcpy(&(*tile)[at], row + x, kTileSide);
    }
    std::memcpy(&(*tile)[at], row + x, width - x);
    row += width;
  });
  return tiles;
}

}  // namespace

std::string DescribeSize(int64_t width, int64_t height, int64_t depth) {
  return absl::StrCat(width, "x", height, depth == 1 ? "" : absl::StrCat("x", depth));
}

std::string Describe(const Shape& shape) {
  return DescribeSize(shape.floor().width, shape.floor().height, shape.depth());
}

std::string Describe(Voxel cell) {
  return absl::StrCat(cell.x, ",", cell.y, cell.z == 0 ? "" : absl::StrCat(",", cell.z));
}

absl::Status CheckNotEmpty(const Rectangle& area) {
  if (std::min({area.extent.width, area.extent.height, area.depth}) > 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("a rectangle of %s cells is empty",
                      DescribeSize(area.extent.width, area.extent.height, area.depth)));
}

absl::Status CheckOnMap(const Shape& shape, Voxel cell) {
  if (shape.box().Contains(cell)) return absl::OkStatus();
  return absl::OutOfRangeError(
      absl::StrFormat("cell %s is not within the %s map", Describe(cell), Describe(shape)));
}

absl::StatusOr<Shape> ToShape(int64_t width, int64_t height, int64_t depth) {
  const std::string size = DescribeSize(width, height, depth);
  if (std::min({width, height, depth}) < 1 || std::max({width, height, depth}) > kMaxSide ||
      width * height * depth > kMaxCells) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "a map cannot be %s: the limits are 1 to %d cells a side, and %d cells in all", size,
        kMaxSide, kMaxCells));
  }
  if ((width + kTileSide) * (height + kTileSide) * depth > 2 * kMaxCells) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "a map cannot be %s: with 8 more rows and columns on each floor it would pass the limit of "
        "%d cells; make its shortest side the depth",
        size, 2 * kMaxCells));
  }
  return Shape({static_cast<int>(width), static_cast<int>(height)}, static_cast<int>(depth));
}

absl::StatusOr<Map> Map::Create(Extent extent, std::string_view cells, const Profile& profile,
                                int depth, std::optional<Frame> frame) {
  const absl::StatusOr<Shape> shape = ToShape(extent.width, extent.height, depth);
  if (!shape.ok()) return shape.status();
  if (std::ssize(cells) != shape->cells()) {
    return absl::InvalidArgumentError(absl::StrFormat("a %s map has %d cells, but %d were given",
                                                      Describe(*shape), shape->cells(),
                                                      cells.size()));
  }
  const std::bitset<256> terrains = TerrainsOf(cells);
  for (size_t terrain = 0; terrain < terrains.size(); ++terrain) {
    if (terrains[terrain] && !profile.Knows(static_cast<Terrain>(terrain)))
      return UnknownTerrain(*shape, cells, profile);
  }
  Map map(std::make_shared<const Base>(
              Base{*shape, profile, frame, TilesFor(extent.width), TilesOf(*shape, cells)}),
          terrains);
  if (absl::Status status = map.CheckProfiles(); !status.ok()) return status;
  return map;
}

Map::Map(std::shared_ptr<const Base> base, std::bitset<256> terrains)
    : base_(std::move(base)),
      edited_(base_->tiles.size()),
      profiles_(std::make_shared<const Profiles>(Profiles{base_->profile, {}})),
      terrains_(terrains) {}

uint64_t Map::NewId() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

absl::StatusOr<Profile> Map::Resolve(const Overrides& overrides) const {
  if (overrides.name == kDefaultProfile) return overrides.AppliedTo(profile());
  const auto named = named_profiles().find(overrides.name);
  if (named != named_profiles().end())
    return overrides.AppliedTo(named->second.AppliedTo(profile()));
  std::string names = kDefaultProfile;
  for (const auto& [name, unused] : named_profiles()) absl::StrAppend(&names, ", ", name);
  return absl::NotFoundError(absl::StrFormat("the map has no profile \"%s\"; it has %s",
                                             absl::Utf8SafeCEscape(overrides.name), names));
}

absl::Status Map::CheckProfiles() const {
  absl::Status status = Rules::Of(*this, profile()).CheckFits(shape());
  for (const auto& [name, overrides] : named_profiles()) {
    status.Update(Rules::Of(*this, overrides.AppliedTo(profile())).CheckFits(shape()));
  }
  return status;
}

void Map::ForEachChangedTile(const Map& other, absl::FunctionRef<void(Cell)> visit) const {
  edited_.ForEachDifference(other.edited_, [&](size_t index) {
    const int tile = static_cast<int>(index);
    visit(Cell{tile % base_->tiles_across, tile / base_->tiles_across} * kTileSide);
  });
}

}  // namespace keiro::grid

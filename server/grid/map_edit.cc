// Map::Edit: what each kind of change does to a map.

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>
#include <variant>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "server/grid/map.h"

namespace keiro::grid {

// Applies changes to a private copy of a map, which is thrown away if one of them fails.
class Map::Editor {
 public:
  explicit Editor(Map& map) : map_(map) {}

  absl::Status operator()(const Block& block) {
    return ForEachCell(block.area, [](EditedTile& tile, int at) { tile.blocked |= Bit(at); });
  }

  absl::Status operator()(const Open& open) {
    return ForEachCell(open.area, [&](EditedTile& tile, int at) {
      tile.blocked &= ~Bit(at);
      if (!map_.profile().CanEnter(tile.terrain[at])) tile.terrain[at] = '.';
    });
  }

  absl::Status operator()(const SetTerrain& set) {
    if (!map_.profile().Knows(set.terrain)) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "terrain %s is unknown to the map's profile; give it a weight or declare it blocked when "
          "the map is loaded",
          DescribeTerrain(set.terrain)));
    }
    return ForEachCell(set.area, [&](EditedTile& tile, int at) { tile.terrain[at] = set.terrain; });
  }

  absl::Status operator()(const PutObstacle& put) {
    if (const std::optional<Rectangle> old = map_.obstacles_.Remove(put.obstacle.id)) {
      if (absl::Status status = Uncover(*old); !status.ok()) return status;
    }
    if (map_.obstacles_.size() == kMaxObstacles) {
      return absl::ResourceExhaustedError(
          absl::StrFormat("the map has %d obstacles, which is the limit", kMaxObstacles));
    }
    map_.obstacles_.Add(put.obstacle);
    return Cover(put.obstacle.area);
  }

  absl::Status operator()(const RemoveObstacle& remove) {
    const std::optional<Rectangle> old = map_.obstacles_.Remove(remove.id);
    if (old.has_value()) return Uncover(*old);
    return absl::NotFoundError(
        absl::StrFormat("the map has no obstacle \"%s\"", absl::Utf8SafeCEscape(remove.id)));
  }

 private:
  static uint64_t Bit(int at) { return uint64_t{1} << at; }

  absl::Status Cover(Rectangle area) {
    bool overflowed = false;
    absl::Status status = ForEachCell(area, [&](EditedTile& tile, int at) {
      overflowed |= ++tile.overlaps[at] == 0;
      tile.occupied |= Bit(at);
    });
    if (!overflowed) return status;
    return absl::ResourceExhaustedError(
        absl::StrFormat("a cell would lie under more than %d obstacles, which is the limit",
                        std::numeric_limits<uint16_t>::max()));
  }

  absl::Status Uncover(Rectangle area) {
    return ForEachCell(area, [](EditedTile& tile, int at) {
      if (--tile.overlaps[at] == 0) tile.occupied &= ~Bit(at);
    });
  }

  // Calls `change(tile, index in the tile)` for each cell of `area`, if the edit may touch them.
  template <typename ChangeCell>
  absl::Status ForEachCell(Rectangle area, ChangeCell change) {
    if (absl::Status status = Admit(area); !status.ok()) return status;
    const Cell end = area.origin + Cell{area.extent.width, area.extent.height};
    const auto next_tile = [](int at, int limit) {
      return std::min((at | (kTileSide - 1)) + 1, limit);
    };
    for (int top = area.origin.y; top < end.y; top = next_tile(top, end.y)) {
      for (int left = area.origin.x; left < end.x; left = next_tile(left, end.x)) {
        const size_t index = map_.TileIndex({left, top});
        EditedTile& tile =
            map_.edited_.Mutable(index, [&] { return EditedTile{map_.base_->tiles[index]}; });
        for (int y = top; y < next_tile(top, end.y); ++y) {
          for (int x = left; x < next_tile(left, end.x); ++x) {
            change(tile, y % kTileSide * kTileSide + x % kTileSide);
          }
        }
      }
    }
    return absl::OkStatus();
  }

  absl::Status Admit(Rectangle area) {
    const auto [origin, size] = area;
    const Extent extent = map_.extent();
    if (size.width < 1 || size.height < 1) {
      return absl::InvalidArgumentError(
          absl::StrFormat("a rectangle of %dx%d cells is empty", size.width, size.height));
    }
    if (!extent.Contains(origin) || size.width > extent.width - origin.x ||
        size.height > extent.height - origin.y) {
      const std::string what =
          size.cells() == 1 ? "cell"
                            : absl::StrFormat("the %dx%d rectangle at", size.width, size.height);
      return absl::OutOfRangeError(absl::StrFormat("%s %d,%d is not within the %dx%d map", what,
                                                   origin.x, origin.y, extent.width,
                                                   extent.height));
    }
    touched_ += size.cells();
    if (touched_ > kMaxCellsPerEdit) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "the edit touches more than %d cells, which is the limit; split it", kMaxCellsPerEdit));
    }
    return absl::OkStatus();
  }

  Map& map_;
  int64_t touched_ = 0;
};

absl::StatusOr<Map> Map::Edit(std::span<const Change> changes) const {
  Map edited = *this;
  ++edited.edits_;
  Editor editor(edited);
  for (const Change& change : changes) {
    if (absl::Status status = std::visit(editor, change); !status.ok()) return status;
  }
  return edited;
}

}  // namespace keiro::grid

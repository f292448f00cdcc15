// What each kind of change does to a map.

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>
#include <variant>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "server/grid/map.h"
#include "server/grid/status_macros.h"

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
      if (map_.profile().CanEnter(tile.terrain[at])) return;
      tile.terrain[at] = '.';
      Introduce('.');
    });
  }

  absl::Status operator()(const SetTerrain& set) {
    if (!map_.profile().Knows(set.terrain)) {
      return absl::InvalidArgumentError(
          absl::StrFormat("terrain %s is unknown to the map's profile; give it a weight or declare "
                          "it blocked first",
                          DescribeTerrain(set.terrain)));
    }
    Introduce(set.terrain);
    return ForEachCell(set.area, [&](EditedTile& tile, int at) { tile.terrain[at] = set.terrain; });
  }

  absl::Status operator()(const PutObstacle& put) {
    if (const std::optional<Obstacle> old = map_.obstacles_.Remove(put.obstacle.id)) {
      if (absl::Status status = Uncover(old->area); !status.ok()) return status;
    }
    if (map_.obstacles_.size() == kMaxObstacles) {
      return absl::ResourceExhaustedError(
          absl::StrFormat("the map has %d obstacles, which is the limit", kMaxObstacles));
    }
    map_.obstacles_.Add(put.obstacle);
    return Cover(put.obstacle.area);
  }

  absl::Status operator()(const RemoveObstacle& remove) {
    const std::optional<Obstacle> old = map_.obstacles_.Remove(remove.id);
    if (old.has_value()) return Uncover(old->area);
    return absl::NotFoundError(
        absl::StrFormat("the map has no obstacle \"%s\"", absl::Utf8SafeCEscape(remove.id)));
  }

  absl::Status operator()(const PutLink& put) {
    const Link& link = put.link;
    absl::Status status = CheckOnMap(map_.shape(), link.from);
    status.Update(CheckOnMap(map_.shape(), link.to));
    for (const std::string& profile : link.profiles)
      status.Update(map_.Resolve({profile}).status());
    if (!status.ok()) return status;
    if (link.from == link.to) {
      return absl::InvalidArgumentError(
          absl::StrFormat("link \"%s\" leads from %s to itself", link.id, Describe(link.from)));
    }
    map_.links_.Remove(link.id);
    if (map_.links_.size() == kMaxLinks) {
      return absl::ResourceExhaustedError(
          absl::StrFormat("the map has %d links, which is the limit", kMaxLinks));
    }
    map_.links_.Add(link);
    const Weight divisor = std::gcd(map_.link_divisor_, link.cost);
    repriced_ |= std::exchange(map_.link_divisor_, divisor) != divisor;
    return absl::OkStatus();
  }

  absl::Status operator()(const RemoveLink& remove) {
    if (!map_.links_.Remove(remove.id).has_value()) {
      return absl::NotFoundError(
          absl::StrFormat("the map has no link \"%s\"", absl::Utf8SafeCEscape(remove.id)));
    }
    if (map_.links_.size() == 0) map_.link_divisor_ = 0;
    return absl::OkStatus();
  }

  absl::Status operator()(const SetProfile& set) {
    const Overrides& overrides = *set.overrides;
    Profiles& profiles = OwnProfiles();
    if (overrides.name == kDefaultProfile) {
      profiles.own = overrides.AppliedTo(profiles.own);
      return absl::OkStatus();
    }
    Overrides& named = profiles.named[overrides.name];
    named = overrides.AppliedTo(named);
    if (profiles.named.size() <= kMaxProfiles) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        absl::StrFormat("the map has %d named profiles, which is the limit", kMaxProfiles));
  }

  absl::Status operator()(const RemoveProfile& remove) {
    if (remove.name == kDefaultProfile)
      return absl::InvalidArgumentError("the default profile cannot be removed");
    absl::Status status = map_.Resolve({remove.name}).status();
    map_.links_.ForEach([&](const Link& link) {
      if (!status.ok() || !link.Names(remove.name)) return;
      status = absl::FailedPreconditionError(absl::StrFormat(
          R"(link "%s" names profile "%s"; change or remove it first)", link.id, remove.name));
    });
    OwnProfiles().named.erase(remove.name);
    return status;
  }

  absl::Status Finish() const { return repriced_ ? map_.CheckProfiles() : absl::OkStatus(); }

 private:
  void Introduce(Terrain terrain) {
    repriced_ |= !map_.terrains_[terrain];
    map_.terrains_.set(terrain);
  }

  Profiles& OwnProfiles() {
    if (profiles_ == nullptr)
      map_.profiles_ = profiles_ = std::make_shared<Profiles>(*map_.profiles_);
    repriced_ = true;
    return *profiles_;
  }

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
    for (int floor = area.floor; floor < area.floor + area.depth; ++floor) {
      ForEachCell(map_.shape().CellOf({area.origin.x, area.origin.y, floor}), area.extent, change);
    }
    return absl::OkStatus();
  }

  template <typename ChangeCell>
  void ForEachCell(Cell origin, Extent extent, ChangeCell& change) {
    const Cell end = origin + Cell{extent.width, extent.height};
    const auto next_tile = [](int at, int limit) {
      return std::min((at | (kTileSide - 1)) + 1, limit);
    };
    for (int top = origin.y; top < end.y; top = next_tile(top, end.y)) {
      for (int left = origin.x; left < end.x; left = next_tile(left, end.x)) {
        EditedTile& tile = map_.MutableTile(map_.TileIndex({left, top}));
        for (int y = top; y < next_tile(top, end.y); ++y) {
          for (int x = left; x < next_tile(left, end.x); ++x) {
            change(tile, y % kTileSide * kTileSide + x % kTileSide);
          }
        }
      }
    }
  }

  absl::Status Admit(Rectangle area) {
    const Box box = Box::Of(area);
    if (absl::Status status = CheckNotEmpty(area); !status.ok()) return status;
    if (Overlap(box, map_.shape().box()) != box) {
      const Voxel origin = {area.origin.x, area.origin.y, area.floor};
      if (area.extent.cells() == 1 && area.depth == 1) return CheckOnMap(map_.shape(), origin);
      return absl::OutOfRangeError(
          absl::StrFormat("the %s rectangle at %s is not within the %s map",
                          DescribeSize(area.extent.width, area.extent.height, area.depth),
                          Describe(origin), Describe(map_.shape())));
    }
    touched_ += box.cells();
    if (touched_ > kMaxCellsPerEdit) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "the edit touches more than %d cells, which is the limit; split it", kMaxCellsPerEdit));
    }
    return absl::OkStatus();
  }

  Map& map_;
  int64_t touched_ = 0;
  std::shared_ptr<Profiles> profiles_;  // The map's, once they are its own.
  bool repriced_ = false;               // Whether any profile's reduced weights may have changed.
};

Map::EditedTile& Map::MutableTile(size_t index) {
  return edited_.Mutable(index, [&] {
    ++edited_tiles_;
    return EditedTile{base_->tiles[index]};
  });
}

absl::Status Map::Apply(std::span<const Change> changes) {
  Editor editor(*this);
  for (const Change& change : changes) KEIRO_RETURN_IF_ERROR(std::visit(editor, change));
  return editor.Finish();
}

absl::StatusOr<Map> Map::Edit(std::span<const Change> changes) const {
  Map edited = *this;
  ++edited.edits_;
  edited.id_ = NewId();
  KEIRO_RETURN_IF_ERROR(edited.Apply(changes));
  return edited;
}

absl::StatusOr<Map> Map::Replay(std::span<const std::vector<Change>> edits) const {
  Map edited = *this;
  edited.edits_ += edits.size();
  edited.id_ = NewId();
  for (const std::vector<Change>& changes : edits) KEIRO_RETURN_IF_ERROR(edited.Apply(changes));
  return edited;
}

absl::StatusOr<Map> Map::Inherit(const Map& old) const {
  Map heir = *this;
  heir.id_ = NewId();
  heir.profiles_ = std::make_shared<const Profiles>(Profiles{profile(), old.named_profiles()});
  const Box whole = shape().box();
  // A level that grew or shrank on the side of its origin, and not one that was moved in the world.
  Voxel shift = frame().value_or(Frame()).ShiftFrom(old.frame().value_or(Frame()));
  const Voxel growth = whole.most - old.shape().box().most;
  if (!Box{Min(growth, {}), Max(growth, {})}.Contains(shift)) shift = {};
  absl::Status status;
  // Each has an editor of its own, since together they may pass the limit of one edit.
  const auto apply = [&](const auto& change) { status.Update(Editor(heir)(change)); };
  const auto clip = [&](const Box& before, absl::FunctionRef<void(Rectangle)> keep) {
    const Box box = Overlap({before.least + shift, before.most + shift}, whole);
    const Voxel size = box.size();
    if (!box.empty()) keep({{box.least.x, box.least.y}, {size.x, size.y}, box.least.z, size.z});
  };

  old.obstacles_.ForEach([&](const Obstacle& obstacle) {
    clip(Box::Of(obstacle.area), [&](Rectangle area) { apply(PutObstacle{{obstacle.id, area}}); });
  });
  old.ForEachChangedTile(old.Original(), [&](Cell origin) {
    for (uint64_t bits = old.edited_.Find(old.TileIndex(origin))->blocked; bits != 0;
         bits &= bits - 1) {
      const int at = std::countr_zero(bits);
      clip({old.shape().VoxelOf(origin + Cell{at % kTileSide, at / kTileSide})},
           [&](Rectangle area) { apply(Block{area}); });
    }
  });
  old.links_.ForEach([&](Link link) {
    link.from = link.from + shift;
    link.to = link.to + shift;
    if (whole.Contains(link.from) && whole.Contains(link.to)) apply(PutLink{std::move(link)});
  });
  status.Update(heir.CheckProfiles());
  if (!status.ok()) return status;
  return heir;
}

}  // namespace keiro::grid

#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/grid/cell.h"
#include "server/grid/change.h"
#include "server/grid/fixtures.h"
#include "server/grid/frame.h"
#include "server/grid/overlay.h"
#include "server/grid/persistent_array.h"
#include "server/grid/profile.h"
#include "server/grid/shape.h"

namespace keiro::grid {

inline constexpr int kMaxSide = 65'535;
inline constexpr int64_t kMaxCells = int64_t{1} << 27;
inline constexpr int64_t kMaxCellsPerEdit = int64_t{1} << 25;
inline constexpr size_t kMaxObstacles = 1'000'000;
inline constexpr size_t kMaxLinks = 65'536;
inline constexpr size_t kMaxProfiles = 32;  // Beside the default one.

// As users write them: "4x3" or "4x3x2", and "1,2" or "1,2,1".
std::string DescribeSize(int64_t width, int64_t height, int64_t depth);
std::string Describe(const Shape& shape);
std::string Describe(Voxel cell);

absl::Status CheckNotEmpty(const Rectangle& area);
absl::Status CheckOnMap(const Shape& shape, Voxel cell);

// Fails unless a map can have this size.
absl::StatusOr<Shape> ToShape(int64_t width, int64_t height, int64_t depth);

// The key of the status payload that holds the cell at fault, as "X,Y".
inline constexpr const char* kCellPayload = "keiro-cell";

// A square of a map, row after row. What hangs over the map's edge means nothing.
struct Tile {
  const TileTerrain& terrain;
  uint64_t covered = 0;  // The cells that an obstacle stands on.
};

// One version of a map's terrain, obstacles, links and profiles.
//
// A Map never changes, so threads may share it. An edit makes another, which shares the terrain as
// it was created and every tile that the edit did not touch: neither copying nor a small edit costs
// more on a large map than a logarithm.
class Map {
 public:
  // `cells` has one terrain a cell, row after row and floor after floor, and `profile` must know
  // them all.
  static absl::StatusOr<Map> Create(Extent extent, std::string_view cells, const Profile& profile,
                                    int depth = 1, std::optional<Frame> frame = std::nullopt);

  // The map after all of `changes`, in order.
  absl::StatusOr<Map> Edit(std::span<const Change> changes) const;

  // The same for several edits, without the cost of the versions between them.
  absl::StatusOr<Map> Replay(std::span<const std::vector<Change>> edits) const;

  // This map, which has had no edit, with the obstacles, blocked cells, links and named profiles of
  // one that it replaces, as far as they lie on it. They move as Frame::ShiftFrom says.
  absl::StatusOr<Map> Inherit(const Map& old) const;

  // The terrain, profile and frame that it was created with. Not for searching.
  Map Original() const { return {base_, {}}; }
  Overlay overlay() const;
  // The tiles, obstacles and links of that, at most.
  size_t overlay_size() const { return edited_tiles_ + obstacles_.size() + links_.size(); }
  // What one edit would make of it, if that left it with this overlay. The two share whatever they
  // have alike.
  absl::StatusOr<Map> With(Overlay overlay) const;

  const Shape& shape() const { return base_->shape; }
  const std::optional<Frame>& frame() const { return base_->frame; }
  Extent extent() const { return shape().sheet(); }
  const Obstacles& obstacles() const { return obstacles_; }
  const Links& links() const { return links_; }

  // The default profile, which knows every terrain on the map, and what the others change of it.
  const Profile& profile() const { return profiles_->own; }
  const std::map<std::string, Overrides>& named_profiles() const { return profiles_->named; }
  // The profile that `overrides` name, with their changes.
  absl::StatusOr<Profile> Resolve(const Overrides& overrides) const;

  // Every terrain that any cell has had.
  const std::bitset<256>& terrains() const { return terrains_; }
  // Divides the cost of every link. 0 if there are none.
  Weight link_divisor() const { return link_divisor_; }

  // True only if every profile comes to the same Rules on both.
  bool PricedAlike(const Map& other) const {
    return profiles_ == other.profiles_ && terrains_ == other.terrains_ &&
           link_divisor_ == other.link_divisor_;
  }

  // Only copies of one version have the same, whatever is forked or tried.
  uint64_t id() const { return id_; }

  // How many edits lie between Create and this version.
  uint64_t edits() const { return edits_; }

  // The tile whose top left cell is `origin`, a multiple of kTileSide both ways.
  Tile tile(Cell origin) const;

  // Visits the origin of every tile that may differ from `other`, which must come from the same
  // call of Create.
  void ForEachChangedTile(const Map& other, absl::FunctionRef<void(Cell)> visit) const;

  // Whether both were created with the same terrain, profile and frame, whatever was edited since.
  bool CreatedAlike(const Map& other) const { return *base_ == *other.base_; }

 private:
  class Editor;

  struct Base {
    Shape shape;
    Profile profile;
    std::optional<Frame> frame;
    int tiles_across = 0;
    std::vector<TileTerrain> tiles;

    friend bool operator==(const Base&, const Base&) = default;
  };

  struct Profiles {
    Profile own;
    std::map<std::string, Overrides> named;
  };

  struct EditedTile {
    TileTerrain terrain;
    uint64_t blocked = 0;                                      // By Block.
    uint64_t occupied = 0;                                     // Where `overlaps` is not 0.
    std::array<uint16_t, kTileSide* kTileSide> overlaps = {};  // Obstacles with ids on each cell.

    friend bool operator==(const EditedTile&, const EditedTile&) = default;
  };

  Map(std::shared_ptr<const Base> base, std::bitset<256> terrains);

  static uint64_t NewId();
  // These change a private copy.
  absl::Status Apply(std::span<const Change> changes);
  EditedTile& MutableTile(size_t index);
  // Fails if costs could overflow under any of its profiles.
  absl::Status CheckProfiles() const;

  size_t TileIndex(Cell cell) const {
    return static_cast<size_t>(cell.y / kTileSide) * base_->tiles_across + cell.x / kTileSide;
  }

  std::shared_ptr<const Base> base_;
  PersistentArray<EditedTile> edited_;
  size_t edited_tiles_ = 0;
  Obstacles obstacles_;
  Links links_;
  std::shared_ptr<const Profiles> profiles_;
  std::bitset<256> terrains_;
  Weight link_divisor_ = 0;
  uint64_t id_ = NewId();
  uint64_t edits_ = 0;
};

inline Tile Map::tile(Cell origin) const {
  const size_t index = TileIndex(origin);
  const EditedTile* edited = edited_.Find(index);
  if (edited == nullptr) return {base_->tiles[index]};
  return {edited->terrain, edited->blocked | edited->occupied};
}

}  // namespace keiro::grid

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/grid/cell.h"
#include "server/grid/change.h"
#include "server/grid/obstacles.h"
#include "server/grid/persistent_array.h"
#include "server/grid/profile.h"

namespace keiro::grid {

inline constexpr int kMaxSide = 65'535;
inline constexpr int64_t kMaxCells = int64_t{1} << 27;
inline constexpr int64_t kMaxCellsPerEdit = int64_t{1} << 25;
inline constexpr size_t kMaxObstacles = 1'000'000;

// Fails unless a map can have this size.
absl::StatusOr<Extent> ToMapExtent(int64_t width, int64_t height);

// The key of the status payload that holds the cell at fault, as "X,Y".
inline constexpr const char* kCellPayload = "keiro-cell";

// Maps are stored in squares of this many cells a side: one bit a cell makes a 64-bit word.
inline constexpr int kTileSide = 8;
using TileTerrain = std::array<Terrain, kTileSide * kTileSide>;

// A square of a map, row after row. What hangs over the map's edge means nothing.
struct Tile {
  const TileTerrain& terrain;
  uint64_t covered = 0;  // The cells that an obstacle stands on.
};

// One version of a map's terrain and obstacles.
//
// A Map never changes, so threads may share it. An edit makes another, which shares the terrain as
// it was created and every tile that the edit did not touch: neither copying nor a small edit costs
// more on a large map than a logarithm.
class Map {
 public:
  // `cells` has one terrain a cell, row after row, and `profile` must know them all.
  static absl::StatusOr<Map> Create(Extent extent, std::string_view cells, const Profile& profile);

  // The map after all of `changes`, in order.
  absl::StatusOr<Map> Edit(std::span<const Change> changes) const;

  Extent extent() const { return base_->extent; }
  const Profile& profile() const { return base_->profile; }
  const Obstacles& obstacles() const { return obstacles_; }

  // How many edits lie between Create and this version.
  uint64_t edits() const { return edits_; }

  // The tile whose top left cell is `origin`, a multiple of kTileSide both ways.
  Tile tile(Cell origin) const;

  // Visits the origin of every tile that may differ from `other`, which must come from the same
  // call of Create.
  void ForEachChangedTile(const Map& other, absl::FunctionRef<void(Cell)> visit) const;

  // Whether both were created with the same terrain and profile, whatever was edited since.
  bool CreatedAlike(const Map& other) const { return *base_ == *other.base_; }

 private:
  class Editor;

  struct Base {
    Extent extent;
    Profile profile;
    int tiles_across = 0;
    std::vector<TileTerrain> tiles;

    friend bool operator==(const Base&, const Base&) = default;
  };

  struct EditedTile {
    TileTerrain terrain;
    uint64_t blocked = 0;                                      // By Block.
    uint64_t occupied = 0;                                     // Where `overlaps` is not 0.
    std::array<uint16_t, kTileSide* kTileSide> overlaps = {};  // Obstacles with ids on each cell.
  };

  explicit Map(std::shared_ptr<const Base> base);

  size_t TileIndex(Cell cell) const {
    return static_cast<size_t>(cell.y / kTileSide) * base_->tiles_across + cell.x / kTileSide;
  }

  std::shared_ptr<const Base> base_;
  PersistentArray<EditedTile> edited_;
  Obstacles obstacles_;
  uint64_t edits_ = 0;
};

}  // namespace keiro::grid

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/footing.h"

namespace keiro::presearch {

// A jump point's number.
using Corner = uint32_t;

// For each cell, a few corners. The cells of a tile mostly have the same ones, so a tile lists each
// corner once, with the cells that have it. Immutable.
class CornerLists {
 public:
  // Takes the cells of one corner after another.
  class Builder {
   public:
    explicit Builder(grid::Extent extent);

    void Add(Corner corner, grid::Cell cell) {
      const uint32_t tile = TileOf(tiles_across_, cell);
      uint32_t& latest = latest_[tile];
      if (latest == 0 || entries_[latest - 1].corner != corner) {
        entries_.push_back({0, corner, tile});
        latest = static_cast<uint32_t>(entries_.size());
      }
      entries_[latest - 1].cells |= grid::TileCells::Of(cell).bits;
    }

    // What the lists will take.
    size_t bytes() const { return entries_.size() * kEntryBytes; }

    CornerLists Finish() const;

   private:
    struct Entry {
      uint64_t cells;
      Corner corner;
      uint32_t tile;
    };

    uint32_t tiles_across_;
    std::vector<uint32_t> latest_;  // By tile: one more than the index of its last entry.
    std::vector<Entry> entries_;
  };

  // Replaces the start of `corners`, which it grows if need be, and returns that part.
  std::span<const Corner> Of(grid::Cell cell, std::vector<Corner>& corners) const;

  // The sum of every cell's number of corners.
  int64_t Total() const;

  size_t bytes() const { return first_.size() * sizeof(uint32_t) + cells_.size() * kEntryBytes; }

 private:
  static constexpr size_t kEntryBytes = sizeof(uint64_t) + sizeof(Corner);

  static uint32_t TileOf(uint32_t tiles_across, grid::Cell cell) {
    return static_cast<uint32_t>(cell.y) / grid::kTileSide * tiles_across +
           static_cast<uint32_t>(cell.x) / grid::kTileSide;
  }

  uint32_t tiles_across_ = 0;
  std::vector<uint32_t> first_;  // By tile, and one more: its first entry.
  std::vector<uint64_t> cells_;  // By entry, as are the corners.
  std::vector<Corner> corners_;
};

}  // namespace keiro::presearch

#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/grid/footing.h"
#include "server/pathset/trip.h"

namespace keiro::pathset {

// A trip's number in its table.
using Slot = uint32_t;

// Finds the trips that a cell touches, through the tiles that their paths cross. Not thread-safe.
class PathIndex {
 public:
  // Files a slot, which is not filed now, under every cell that `trip` touches on a map this size.
  void Add(Slot slot, const Trip& trip, grid::Extent extent);

  // O(1) amortised: the slot's entries go stale, and are swept out when most entries are.
  void Remove(Slot slot);

  // Visits the slots filed under any of `cells`, some perhaps more than once.
  template <typename Visit>
  void ForEachUnder(grid::TileCells cells, Visit visit) const {
    const auto tile = tiles_.find(KeyOf(cells));
    if (tile == tiles_.end() || (tile->second.bits & cells.bits) == 0) return;
    for (const Entry& entry : tile->second.entries) {
      if ((entry.bits & cells.bits) != 0 && IsLive(entry)) visit(entry.slot);
    }
  }

  size_t bytes() const;

 private:
  struct Entry {
    uint64_t bits = 0;
    Slot slot = 0;
    uint32_t filing = 0;
  };
  struct Tile {
    uint64_t bits = 0;  // Of all its entries.
    std::vector<Entry> entries;
  };
  struct Filing {
    uint32_t number = 0;  // How many times the slot has been removed.
    uint32_t entries = 0;
  };

  static std::pair<int, int> KeyOf(grid::TileCells cells) {
    return {cells.origin.x, cells.origin.y};
  }
  bool IsLive(const Entry& entry) const { return filings_[entry.slot].number == entry.filing; }
  void File(Slot slot, grid::TileCells cells);
  void Sweep();

  absl::flat_hash_map<std::pair<int, int>, Tile> tiles_;
  std::vector<Filing> filings_;  // By slot.
  size_t live_ = 0;
  size_t stale_ = 0;
  size_t capacity_ = 0;  // Of all the tiles' entries.
};

}  // namespace keiro::pathset

#include "server/presearch/corner_lists.h"

#include <bit>
#include <numeric>

namespace keiro::presearch {

CornerLists::Builder::Builder(grid::Extent extent)
    : tiles_across_(extent.width / grid::kTileSide + 1),
      latest_(TileOf(tiles_across_, {extent.width, extent.height}) + 1) {}

CornerLists CornerLists::Builder::Finish() const {
  CornerLists lists;
  lists.tiles_across_ = tiles_across_;
  lists.first_.resize(latest_.size() + 1);
  for (const Entry& entry : entries_) ++lists.first_[entry.tile];
  std::partial_sum(lists.first_.begin(), lists.first_.end(), lists.first_.begin());
  lists.cells_.resize(entries_.size());
  lists.corners_.resize(entries_.size());
  for (const Entry& entry : entries_) {
    const uint32_t index = --lists.first_[entry.tile];
    lists.cells_[index] = entry.cells;
    lists.corners_[index] = entry.corner;
  }
  return lists;
}

std::span<const Corner> CornerLists::Of(grid::Cell cell, std::vector<Corner>& corners) const {
  const uint32_t tile = TileOf(tiles_across_, cell);
  const uint32_t first = first_[tile];
  const uint32_t end = first_[tile + 1];
  if (corners.size() < end - first) corners.resize(end - first);
  const uint64_t bit = grid::TileCells::Of(cell).bits;
  size_t count = 0;
  for (uint32_t entry = first; entry < end; ++entry) {
    corners[count] = corners_[entry];
    count += static_cast<size_t>((cells_[entry] & bit) != 0);
  }
  return {corners.data(), count};
}

int64_t CornerLists::Total() const {
  int64_t total = 0;
  for (const uint64_t cells : cells_) total += std::popcount(cells);
  return total;
}

}  // namespace keiro::presearch

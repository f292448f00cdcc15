#include "server/pathset/path_index.h"

#include "server/search/waypoints.h"

namespace keiro::pathset {

using grid::Cell;
using grid::TileCells;

void PathIndex::Add(Slot slot, const Trip& trip, grid::Extent extent) {
  if (slot >= filings_.size()) filings_.resize(slot + 1);
  TileCells pending;
  const auto mark = [&](Cell cell) {
    const TileCells own = TileCells::Of(cell);
    if (own.origin != pending.origin) File(slot, std::exchange(pending, {own.origin}));
    pending.bits |= own.bits;
  };
  Cell last = trip.start();
  search::ForEachCell(trip.answer().waypoints, [&](Cell cell) {
    // On a straight step these are its two ends, and on a diagonal one the cells beside it.
    mark({last.x, cell.y});
    mark({cell.x, last.y});
    mark(cell);
    last = cell;
  });
  for (const Cell end : {trip.goal(), trip.start()}) {
    if (extent.Contains(end)) mark(end);
  }
  File(slot, pending);
}

void PathIndex::File(Slot slot, TileCells cells) {
  if (cells.bits == 0) return;
  auto& [bits, entries] = tiles_[KeyOf(cells)];
  bits |= cells.bits;
  if (entries.empty() || entries.back().slot != slot || !IsLive(entries.back())) {
    capacity_ -= entries.capacity();
    entries.push_back({0, slot, filings_[slot].number});
    capacity_ += entries.capacity();
    ++filings_[slot].entries;
    ++live_;
  }
  entries.back().bits |= cells.bits;
}

void PathIndex::Remove(Slot slot) {
  if (slot >= filings_.size()) return;
  Filing& filing = filings_[slot];
  live_ -= filing.entries;
  stale_ += filing.entries;
  filing = {filing.number + 1, 0};
  if (stale_ > live_) Sweep();
}

void PathIndex::Sweep() {
  absl::flat_hash_map<std::pair<int, int>, Tile> kept;
  for (auto& [key, tile] : tiles_) {
    std::erase_if(tile.entries, [&](const Entry& entry) { return !IsLive(entry); });
    if (tile.entries.empty()) continue;
    tile.entries.shrink_to_fit();
    tile.bits = 0;
    for (const Entry& entry : tile.entries) tile.bits |= entry.bits;
    kept.emplace(key, std::move(tile));
  }
  tiles_ = std::move(kept);
  stale_ = 0;
  capacity_ = live_;
}

size_t PathIndex::bytes() const {
  return tiles_.capacity() * sizeof(decltype(tiles_)::value_type) + capacity_ * sizeof(Entry) +
         filings_.capacity() * sizeof(Filing);
}

}  // namespace keiro::pathset

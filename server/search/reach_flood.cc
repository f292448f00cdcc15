#include "server/search/reach_flood.h"

#include <algorithm>
#include <functional>

#include "server/search/interrupt.h"

namespace keiro::search {
namespace {

using grid::Cell;
using grid::kFirstColumn;
using grid::kTileSide;

constexpr uint64_t kLastColumn = kFirstColumn << (kTileSide - 1);

// The cells of `open` that straight steps join to `cells`.
uint64_t FillTile(uint64_t cells, uint64_t open) {
  if (open == ~uint64_t{0}) return open;
  cells &= open;
  for (uint64_t before = 0; cells != before;) {
    before = cells;
    cells |= ((cells << 1 & ~kFirstColumn) | (cells >> 1 & ~kLastColumn)) & open;
    cells |= (cells << kTileSide | cells >> kTileSide) & open;
  }
  return cells;
}

}  // namespace

bool ReachFlood::Reaches(const Space& space, Cell start, const Destination& destination,
                         int64_t most_tiles) {
  const grid::Shape& shape = space.ways.shape();
  for (const Cell origin : touched_) OfferedIn(origin) = 0;
  touched_.clear();
  waiting_.clear();
  tiles_across_ = shape.sheet().width / kTileSide + 1;
  const size_t tiles = static_cast<size_t>(tiles_across_) * (shape.sheet().height / kTileSide + 1);
  if (offered_.size() < tiles) offered_.resize(tiles);

  Offer(space, grid::TileCells::Of(start), destination);
  while (!waiting_.empty() && most_tiles-- > 0 && !Interrupt::Poll(1)) {
    std::ranges::pop_heap(waiting_, std::greater(), &Waiting::bound);
    const auto [bound, seeds] = waiting_.back();
    waiting_.pop_back();
    if (bound >= kNoWalk) return false;
    const Cell origin = seeds.origin;
    const uint64_t filled = FillTile(seeds.bits, space.open.Square(origin));
    if (filled == 0) continue;
    OfferedIn(origin) |= filled;

    bool arrived = false;
    const auto look = [&](Cell cell) { arrived |= destination.Contains(shape.VoxelOf(cell)); };
    if (bound == 0) grid::TileCells{origin, filled}.ForEach(look);
    if (arrived) return true;

    constexpr int kAcross = kTileSide - 1;
    constexpr int kDown = kAcross * kTileSide;
    Offer(space, {origin + Cell{kTileSide, 0}, (filled & kLastColumn) >> kAcross}, destination);
    Offer(space, {origin - Cell{kTileSide, 0}, (filled & kFirstColumn) << kAcross}, destination);
    Offer(space, {origin + Cell{0, kTileSide}, filled >> kDown}, destination);
    Offer(space, {origin - Cell{0, kTileSide}, filled << kDown}, destination);
  }
  return false;
}

// Most tiles that wait are never filled, so their walls are not read until then.
void ReachFlood::Offer(const Space& space, grid::TileCells cells, const Destination& destination) {
  if (cells.bits == 0 || !space.open.layout().extent().Contains(cells.origin)) return;
  uint64_t& offered = OfferedIn(cells.origin);
  if ((cells.bits &= ~offered) == 0) return;
  if (offered == 0) touched_.push_back(cells.origin);
  offered |= cells.bits;
  const grid::Voxel corner = space.ways.shape().VoxelOf(cells.origin);
  waiting_.push_back(
      {destination.Bound({corner, corner + grid::Voxel{kTileSide - 1, kTileSide - 1}}), cells});
  std::ranges::push_heap(waiting_, std::greater(), &Waiting::bound);
}

uint64_t& ReachFlood::OfferedIn(Cell origin) {
  return offered_[static_cast<size_t>(origin.y / kTileSide) * tiles_across_ + origin.x / kTileSide];
}

}  // namespace keiro::search

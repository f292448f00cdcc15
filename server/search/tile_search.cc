#include "server/search/tile_search.h"

#include <limits>

namespace keiro::search {

using grid::kTileSide;

void TileSearch::Begin(const Space& space, grid::Flow flow, Cost most, bool wide) {
  for (const uint32_t square : touched_) {
    keys_[square] = 0;
    Node first = layout_->NodeOf(OriginOf(square));
    for (int row = 0; row < kTileSide; ++row, first += layout_->pitch()) {
      if (wide_) {
        std::fill_n(&wide_fuel_[first], kTileSide, 0);
      } else {
        std::fill_n(&narrow_fuel_[first], kTileSide, 0);
      }
    }
  }
  touched_.clear();
  links_due_.clear();
  queue_.Reset();

  space_.emplace(space);
  layout_ = space.open.layout();
  flow_ = flow;
  const auto squares_for = [](int cells) { return std::max((cells + kStride - 2) / kStride, 1); };
  across_ = squares_for(layout_->extent().width);
  down_ = squares_for(layout_->extent().height);
  wide_ = wide;
  budget_ =
      std::min<Cost>(most + 1, wide ? grid::kEndless - 1 : std::numeric_limits<int32_t>::max());
  now_ = visits_ = 0;
  link_too_dear_ = false;

  keys_.Reserve(static_cast<size_t>(across_) * down_);
  // The last squares hang over the sheet.
  const size_t nodes = layout_->nodes() + kTileSide * layout_->pitch();
  if (wide) {
    wide_fuel_.Reserve(nodes);
  } else {
    narrow_fuel_.Reserve(nodes);
  }
}

uint64_t TileSearch::Relax(grid::Cell origin) {
  ++visits_;
  const grid::Ways& ways = space_->ways;
  const Node first = layout_->NodeOf(origin);
  const grid::Grade* grades = ways.grades().empty() ? nullptr : &ways.grades()[first];
  const uint64_t open = space_->open.Square(origin);
  return wide_ ? relaxers_.wide(
                     {&wide_fuel_[first], grades, layout_->pitch(), open, ways.rules(), flow_})
               : relaxers_.narrow(
                     {&narrow_fuel_[first], grades, layout_->pitch(), open, ways.rules(), flow_});
}

void TileSearch::ForEachReached(absl::FunctionRef<void(grid::TileCells)> visit) const {
  for (const uint32_t square : touched_) {
    grid::TileCells reached = {OriginOf(square)};
    for (int row = 0; row < kTileSide; ++row) {
      const Node first = layout_->NodeOf(reached.origin + grid::Cell{0, row});
      for (int x = 0; x < kTileSide; ++x) {
        reached.bits |= static_cast<uint64_t>(FuelAt(first + x) != 0) << (row * kTileSide + x);
      }
    }
    reached.bits &= space_->open.Square(reached.origin);  // The last squares wrap round the sheet.
    if (reached.bits != 0) visit(reached);
  }
}

bool TileSearch::RanShort() const {
  if (wide_) return false;
  const auto dearest =
      static_cast<uint32_t>(grid::kDiagonal * space_->ways.rules().weights.greatest());
  uint32_t least = dearest;  // One less than the fuel, so that 0 wraps round.
  for (const uint32_t square : touched_) {
    const grid::Cell origin = OriginOf(square);
    for (int row = 0; row < kTileSide; ++row) {
      const int32_t* fuel = &narrow_fuel_[layout_->NodeOf(origin + grid::Cell{0, row})];
      for (int x = 0; x < kTileSide; ++x)
        least = std::min(least, static_cast<uint32_t>(fuel[x]) - 1);
    }
  }
  return link_too_dear_ || least < dearest;
}

}  // namespace keiro::search

#include "server/search/tile_search.h"

#include <bit>
#include <limits>

namespace keiro::search {
namespace {

using grid::kTileSide;

// The cells of a square that have any fuel.
template <typename Fuel>
uint64_t Fuelled(const Fuel* row, int pitch) {
  uint64_t cells = 0;
  for (int y = 0; y < kTileSide; ++y, row += pitch) {
    unsigned bits = 0;
#pragma GCC unroll 8
    for (int x = 0; x < kTileSide; ++x) bits |= static_cast<unsigned>(row[x] != 0) << x;
    cells |= uint64_t{bits} << y * kTileSide;
  }
  return cells;
}

}  // namespace

void TileSearch::Begin(const Space& space, grid::Flow flow, Cost most, bool wide, bool coarse) {
  for (const uint32_t square : touched_) {
    urgencies_[square] = kUntouched;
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
  const auto [width, height] = layout_->extent();
  const grid::Cell last_place = {std::max(width - 2, 0) / kStride,
                                 std::max(height - 2, 0) / kStride};
  last_ = last_place * kStride;
  row_bits_ = std::bit_width(static_cast<unsigned>(last_place.x));
  for (int side = 0; side < 4; ++side) {
    neighbours_[side] = SquareOf(grid::kSteps[2 * side + 1]);
    neighbours_[4 + side] = SquareOf(grid::kSteps[2 * side]);
  }
  const Cost step = grid::kStraight * space.ways.rules().weights.least();
  key_shift_ = coarse ? static_cast<int>(std::bit_width(static_cast<uint64_t>(2 * step))) : 0;
  wide_ = wide;
  budget_ =
      std::min<Cost>(most + 1, wide ? grid::kEndless - 1 : std::numeric_limits<int32_t>::max());
  now_ = visits_ = 0;
  link_too_dear_ = false;

  urgencies_.Reserve(SquareOf(last_place) + 1);
  // The last squares hang over the sheet.
  const size_t nodes = layout_->nodes() + kTileSide * layout_->pitch();
  if (wide) {
    wide_fuel_.Reserve(nodes);
  } else {
    narrow_fuel_.Reserve(nodes);
  }
}

void TileSearch::ForEachReached(absl::FunctionRef<void(grid::TileCells)> visit) const {
  for (const uint32_t square : touched_) {
    if (Interrupt::Poll(1)) return;
    grid::TileCells reached = {OriginOf(square)};
    const Node first = layout_->NodeOf(reached.origin);
    reached.bits = wide_ ? Fuelled(&wide_fuel_[first], layout_->pitch())
                         : Fuelled(&narrow_fuel_[first], layout_->pitch());
    reached.bits &= space_->open.Square(reached.origin);  // The last squares wrap round the sheet.
    if (reached.bits != 0) visit(reached);
  }
}

std::vector<uint8_t> TileSearch::StepsBack(Node first, Node last) const {
  const ptrdiff_t margin = kTileSide * (layout_->pitch() + 1);  // For the squares at either end.
  std::vector<uint8_t> steps(last - first + 1 + 2 * margin, kUnreached);
  for (const uint32_t square : touched_) {
    if (Interrupt::Poll(kEffortPerVisit)) break;
    uint8_t* const own = steps.data() + (margin + layout_->NodeOf(OriginOf(square)) - first);
    WorkOn(OriginOf(square),
           [&](const auto& relaxer, const auto& work) { relaxer.trace(work, own); });
  }
  steps.erase(steps.begin(), steps.begin() + margin);
  return steps;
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

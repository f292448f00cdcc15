#include "server/pathset/reach.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "server/search/waypoints.h"

namespace keiro::pathset {

using grid::Cell;
using grid::StepRule;

bool Reach::SpreadUntil(const grid::Board& board, const PathSet& set, Point source, Point target) {
  return Run(board, set, source, target);
}

void Reach::Spread(const grid::Board& board, const PathSet& set, Point source) {
  Run(board, set, source, std::nullopt);
}

std::optional<Place> Reach::Find(const Sheet& sheet, Point point) const {
  const std::optional<Place> place = sheet.block.Find(point.cell);
  return place.has_value() && sheet.block.CostAt(*place) == Oriented(point.cost) ? place
                                                                                 : std::nullopt;
}

void Reach::Start(const PathSet& set, Point source) {
  source_ = source.cell;
  reached_in_.assign(set.joints(), kNowhere);
  sheets_.clear();
  size_t words = 0;
  for (const Block& block : set.blocks()) {
    sheets_.push_back({reversed_ ? block.Reversed() : block, (block.columns - 1) / kWordCells + 1});
    words += static_cast<size_t>(block.rows) * sheets_.back().row_words;
  }
  bits_.assign(words, 0);
  uint64_t* bits = bits_.data();
  for (Sheet& sheet : sheets_) {
    sheet.bits = bits;
    bits += static_cast<size_t>(sheet.block.rows) * sheet.row_words;
    if (const std::optional<Place> place = Find(sheet, source)) sheet.Seed(*place);
  }
}

bool Reach::Run(const grid::Board& board, const PathSet& set, Point source,
                std::optional<Point> target) {
  Start(set, source);
  const grid::Cost farthest =
      target.has_value() ? Oriented(target->cost) : std::numeric_limits<grid::Cost>::max();
  // One round nearly always does, since the blocks are nearly in order.
  for (bool again = true; again;) {
    again = false;
    for (size_t turn = 0; turn < sheets_.size(); ++turn) {
      const size_t block = reversed_ ? sheets_.size() - 1 - turn : turn;
      Sheet& sheet = sheets_[block];
      if (sheet.block.cost > farthest) continue;
      for (const auto [joint, place] : set.PinsOf(block)) {
        if (reached_in_[joint] != kNowhere && !Has(block, place))
          sheet.Seed(Oriented(block, place));
      }
      if (!std::exchange(sheet.seeded, false)) continue;

      const std::optional<Place> end = target.has_value() ? Find(sheet, *target) : std::nullopt;
      Sweep(board, sheet, end.has_value() ? end->row + 1 : sheet.block.rows);
      if (end.has_value() && sheet.Has(*end)) {
        target_ = target->cell;
        target_block_ = block;
        return true;
      }
      for (const auto [joint, place] : set.PinsOf(block)) {
        if (reached_in_[joint] != kNowhere || !Has(block, place)) continue;
        reached_in_[joint] = static_cast<uint32_t>(block);
        again = true;
      }
    }
  }
  return false;
}

void Reach::Sweep(const grid::Board& board, const Sheet& sheet, int rows) {
  constexpr uint64_t kCells = (uint64_t{1} << kWordCells) - 1;
  const Block& block = sheet.block;
  const bool vertical = block.along.x == 0;
  const grid::Bitboard& lines = vertical ? board.transposed() : board.open();
  const auto turned = [&](Cell cell) { return vertical ? Cell{cell.y, cell.x} : cell; };
  const int sign = block.along.x + block.along.y;
  const int row_offset = lines.layout().OffsetOf(turned(block.across));
  const StepRule rule = block.diagonal() ? board.rule() : StepRule::kAnySides;
  const int words = sheet.row_words;
  beside_.assign(words, 0);

  grid::Node row_start = lines.layout().NodeOf(turned(block.origin));
  uint64_t* bits = sheet.bits;
  for (int row = 0; row < rows; ++row, row_start += row_offset, bits += words) {
    uint64_t carry = 0;
    for (int word = 0; word < words; ++word) {
      const uint64_t above = row == 0 ? 0 : bits[word - words];
      // A corner of the block may hang off the map, but never near a cell that has been reached.
      if ((bits[word] | above | carry) == 0) continue;
      const grid::Node before = row_start + sign * (word * kWordCells - 1);
      const uint64_t behind = sign > 0 ? lines.Word(before) : grid::Mirror(lines.Word(before - 63));
      const uint64_t open = behind >> 1 & kCells;

      // A diagonal step passes the cell ahead of where it leaves, and the one behind where it
      // lands.
      uint64_t entered = above;
      if (rule == StepRule::kBothSidesOpen) entered &= beside_[word] & behind;
      if (rule == StepRule::kOneSideOpen) entered &= beside_[word] | behind;
      beside_[word] = behind >> 2;

      // Adding a seed to a run of open cells carries through the rest of the run.
      const uint64_t seeds = (bits[word] | entered | carry) & open;
      bits[word] = (((open + seeds) ^ open) & open) | seeds;
      carry = bits[word] >> (kWordCells - 1);
    }
  }
}

void Reach::TraceBack(const grid::Board& board, const PathSet& set,
                      std::vector<Cell>& waypoints) const {
  waypoints.assign(1, target_);
  for (size_t index = target_block_;;) {
    const Sheet& sheet = sheets_[index];
    const Block& block = sheet.block;
    const int back_across = DirectionOf(block.across * -1);
    // Each line is followed as far as it goes, which keeps the turns few.
    Place place = block.PlaceOf(waypoints.back());
    for (Place last = {-1, -1}; place != last;) {
      last = place;
      while (place.row > 0 && sheet.Has({place.column, place.row - 1}) &&
             (!block.diagonal() ||
              board.CanStep(board.layout().NodeOf(block.CellAt(place)), back_across))) {
        --place.row;
      }
      search::Extend(waypoints, block.CellAt(place));
      while (place.column > 0 && sheet.Has({place.column - 1, place.row})) --place.column;
      search::Extend(waypoints, block.CellAt(place));
    }
    // Nothing in this block leads here, so this is the source, or a joint that another one reached.
    if (waypoints.back() == source_) return;
    const auto pins = set.PinsOf(index);
    index =
        reached_in_[std::ranges::find(pins, Oriented(index, place), &PathSet::Pin::place)->joint];
  }
}

}  // namespace keiro::pathset

#include "server/pathset/history.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "server/pathset/opening.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using grid::Node;

// Forgetting only costs a reopened door the checks that a new opening gets.
constexpr size_t kMostClosedCells = 1 << 12;

// Past this many tiles, an edit counts as one opening.
constexpr size_t kMostOpenings = 32;

}  // namespace

std::vector<Opened> History::Follow(const grid::Board& board,
                                    std::span<const grid::TileCells> flips) {
  ++now_;
  if (closed_.size() == kMostClosedCells) closed_.clear();
  const bool few = flips.size() <= kMostOpenings;
  std::vector<Opened> openings;
  for (const grid::TileCells& tile : flips) {
    bool begins = few || openings.empty();
    tile.ForEach([&](Cell cell) {
      const Node node = board.layout().NodeOf(cell);
      if (!board.open().Has(node)) {
        if (closed_.size() < kMostClosedCells) closed_[node] = now_;
        return;
      }
      last_opening_ = now_;
      const auto door = closed_.extract(node);
      const Time closed = door.empty() ? 0 : door.mapped();
      if (few && IsHarmless(board, flips, cell)) return;
      if (std::exchange(begins, false)) openings.push_back({{}, closed});
      openings.back().cells.push_back(cell);
      openings.back().closed = std::min(openings.back().closed, closed);
    });
  }
  return openings;
}

grid::Bitboard History::Ajar(const grid::Board& board) const {
  grid::Bitboard cells = board.open();
  for (const auto& [node, time] : closed_) cells.Add(node);
  return cells;
}

void History::KeepOnly(const grid::Bitboard& cells) {
  absl::erase_if(closed_, [&](const auto& entry) { return !cells.Has(entry.first); });
}

// Its neighbours must be as they were, and as they would be with the remembered cells open.
bool History::IsHarmless(const grid::Board& board, std::span<const grid::TileCells> flips,
                         Cell cell) const {
  const auto is_unsteady = [&](Cell step) {
    if (!board.layout().extent().Contains(cell + step)) return false;
    const auto own = grid::TileCells::Of(cell + step);
    return closed_.contains(board.layout().NodeOf(cell + step)) ||
           std::ranges::any_of(flips, [&](const grid::TileCells& tile) {
             return tile.origin == own.origin && (tile.bits & own.bits) != 0;
           });
  };
  return !MakesShortcut(board.rule(), board.open().Around(board.layout().NodeOf(cell))) &&
         std::ranges::none_of(grid::kSteps, is_unsteady);
}

}  // namespace keiro::pathset

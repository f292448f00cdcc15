#include "server/pathset/set_moves.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "server/search/interrupt.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using grid::Directions;
using search::Interrupt;

// What a move takes in the list, in the graph that is made of it, and in the graph's census.
constexpr size_t kBytesPerMove = 48;

grid::Rectangle AreaOf(const PathSet& set, Cell start, grid::Extent map) {
  Cell least = start;
  Cell most = start;
  for (const Block& block : set.blocks()) {
    for (const int column : {0, block.columns - 1}) {
      for (const int row : {0, block.rows - 1}) {
        const Cell corner = block.CellAt({column, row});
        least = {std::clamp(corner.x, 0, least.x), std::clamp(corner.y, 0, least.y)};
        most = {std::clamp(corner.x, most.x, map.width - 1),
                std::clamp(corner.y, most.y, map.height - 1)};
      }
    }
  }
  return {least, {most.x - least.x + 1, most.y - least.y + 1}};
}

}  // namespace

std::vector<PathGraph::Move> MovesOf(const PathSet& set, const grid::Board& board, Cell start,
                                     const Reach& from_start, const Reach& from_goal) {
  const grid::Layout& layout = board.layout();
  const grid::Rectangle area = AreaOf(set, start, layout.extent());
  const int64_t width = area.extent.width;
  if (!Interrupt::Afford(area.extent.cells()).ok()) return {};
  // The directions of the steps that leave each cell.
  std::vector<uint8_t> ways(area.extent.cells());

  // A step is on a path if the start reaches where it leaves, and the goal where it lands.
  for (size_t index = 0; index < set.blocks().size(); ++index) {
    const Block& block = set.blocks()[index];
    const int along = DirectionOf(block.along);
    const int across = DirectionOf(block.across);
    for (int row = 0; row < block.rows; ++row) {
      if (Interrupt::Poll(1 + block.columns / 8)) return {};
      for (int column = 0; column < block.columns; ++column) {
        if (!from_start.Has(index, {column, row}) || !from_goal.Has(index, {column, row})) continue;
        const Cell cell = block.CellAt({column, row});
        uint8_t& own = ways[(cell - area.origin).y * width + (cell - area.origin).x];
        if (column + 1 < block.columns && from_goal.Has(index, {column + 1, row}))
          own |= static_cast<uint8_t>(grid::Only(along));
        if (row + 1 < block.rows && from_goal.Has(index, {column, row + 1}) &&
            board.CanStep(layout.NodeOf(cell), across)) {
          own |= static_cast<uint8_t>(grid::Only(across));
        }
      }
    }
  }

  size_t count = 0;
  for (const uint8_t own : ways) count += std::popcount(own);
  if (!Interrupt::Afford(count * kBytesPerMove).ok()) return {};
  std::vector<PathGraph::Move> moves;
  moves.reserve(count);
  for (int64_t at = 0; at < std::ssize(ways); ++at) {
    for (Directions left = ways[at]; left != 0; left &= left - 1) {
      const Cell cell =
          area.origin + Cell{static_cast<int>(at % width), static_cast<int>(at / width)};
      moves.push_back(
          {layout.NodeOf(cell), layout.NodeOf(cell + grid::kSteps[std::countr_zero(left)])});
    }
  }
  return moves;
}

}  // namespace keiro::pathset

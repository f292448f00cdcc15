#include "server/grid/rows.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "server/grid/footing.h"

namespace keiro::grid {
namespace {

void CopyRows(const Terrain* from, char* to, size_t pitch, int columns, int rows) {
  for (int row = 0; row < rows; ++row)
    std::memcpy(to + row * pitch, from + row * kTileSide, columns);
}

}  // namespace

Rows ReadRows(const Map& map, int first, int end) {
  const auto [width, height] = map.shape().floor();
  const size_t cells = static_cast<size_t>(end - first) * width;
  Rows rows = {std::string(cells, 0), std::string((cells + 7) / 8, 0)};
  for (int row = first, count = 0; row < end; row += count) {
    const int y = map.shape().CellOf({0, row % height, row / height}).y;
    const int within = y % kTileSide;
    count = std::min({kTileSide - within, height - row % height, end - row});
    for (int left = 0; left < width; left += kTileSide) {
      const Tile tile = map.tile({left, y - within});
      const int columns = std::min(kTileSide, width - left);
      const int from = within * kTileSide;
      const size_t to = static_cast<size_t>(row - first) * width + left;
      // A known size makes each row one instruction.
      if (columns == kTileSide) {
        CopyRows(&tile.terrain[from], &rows.terrain[to], width, kTileSide, count);
      } else {
        CopyRows(&tile.terrain[from], &rows.terrain[to], width, columns, count);
      }
      TileCells{{}, tile.covered >> from}.ForEach([&, pitch = width](Cell cell) {
        if (cell.x >= columns || cell.y >= count) return;
        const size_t at = to + static_cast<size_t>(cell.y) * pitch + cell.x;
        rows.covered[at / 8] = static_cast<char>(rows.covered[at / 8] | 1 << at % 8);
      });
    }
  }
  return rows;
}

}  // namespace keiro::grid

#include "server/grid/rows.h"

#include <algorithm>
#include <cstddef>

namespace keiro::grid {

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
      for (int down = 0; down < count; ++down) {
        const int from = (within + down) * kTileSide;
        const size_t to = static_cast<size_t>(row + down - first) * width + left;
        std::copy_n(&tile.terrain[from], columns, &rows.terrain[to]);
        for (int x = 0; tile.covered != 0 && x < columns; ++x) {
          char& byte = rows.covered[(to + x) / 8];
          byte = static_cast<char>(byte | (tile.covered >> (from + x) & 1) << (to + x) % 8);
        }
      }
    }
  }
  return rows;
}

}  // namespace keiro::grid

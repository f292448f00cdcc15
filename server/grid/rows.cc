#include "server/grid/rows.h"

#include <algorithm>
#include <cstddef>

namespace keiro::grid {

Rows ReadRows(const Map& map, int first, int end) {
  const int width = map.extent().width;
  const size_t cells = static_cast<size_t>(end - first) * width;
  Rows rows = {std::string(cells, 0), std::string((cells + 7) / 8, 0)};
  for (int top = first - first % kTileSide; top < end; top += kTileSide) {
    for (int left = 0; left < width; left += kTileSide) {
      const Tile tile = map.tile({left, top});
      const int columns = std::min(kTileSide, width - left);
      for (int y = std::max(top, first); y < std::min(top + kTileSide, end); ++y) {
        const int from = (y - top) * kTileSide;
        const size_t to = static_cast<size_t>(y - first) * width + left;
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

// Draws a map in characters, with marks on its cells.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "keiro/client.h"

namespace keiro::cli {

// Where a drawing goes. The defaults are for a file or a pipe.
struct Screen {
  uint32_t columns = 80;
  uint32_t rows = 50;
  bool colour = false;
};

class Canvas {
 public:
  Canvas(MapCells map, Screen screen);

  // A canvas for standard output, unless the map is too large for that or cannot be read.
  static std::optional<Canvas> Read(const Client& client, const std::string& name,
                                    uint64_t version = 0);

  uint64_t version() const { return map_.map.version(); }
  const MapCells& map() const { return map_; }
  const std::map<int64_t, const char*>& marks() const { return marks_; }
  std::vector<int64_t> MarkedFloors() const;

  // A symbol is one character wide, and covers any earlier one. Cells off the map are left out.
  void Mark(Cell cell, const char* symbol);
  void MarkArea(Rectangle area, const char* symbol);

  // One line a row. Where there is no mark, `X` is an obstacle and `?` a terrain that is not
  // printable. Of several floors, those with marks stand side by side under their numbers. Empty if
  // that is more than the screen holds.
  std::string Draw() const;

 private:
  std::string DrawRow(int64_t y, int64_t z) const;

  MapCells map_;
  Screen screen_;
  int64_t width_;
  int64_t height_;
  int64_t depth_;
  std::map<int64_t, const char*> marks_;  // By place in the map's cells.
};

}  // namespace keiro::cli

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/grid/cell.h"

namespace keiro::maze {

// A number for each cell of a floor, and for two more all round it.
//
// They lie in squares, of 4x4 to a cache line and 32x32 to a page. In rows, each step up or down
// through a large maze would miss both, and measuring it would take half as long again.
class LabelSheet {
 public:
  using Label = uint32_t;

  static size_t BytesFor(grid::Extent extent) {
    return PagesFor(extent.width) * PagesFor(extent.height) * kPage * sizeof(Label);
  }

  // Makes them all 0.
  void Clear(grid::Extent extent) {
    const auto spread = [](std::vector<uint32_t>& places, int side, size_t in_line, size_t in_page,
                           size_t by_page) {
      places.resize(side + 2 * kMargin);
      for (size_t at = 0; at < places.size(); ++at)
        places[at] =
            static_cast<uint32_t>(at % 4 * in_line + at / 4 % 8 * in_page + at / 32 * by_page);
    };
    spread(columns_, extent.width, 1, 16, kPage);
    spread(rows_, extent.height, 4, 128, kPage * PagesFor(extent.width));
    labels_.assign(BytesFor(extent) / sizeof(Label), 0);
  }

  Label& operator[](grid::Cell cell) {
    return labels_[columns_[cell.x + kMargin] + rows_[cell.y + kMargin]];
  }

  // Begins to fetch another line of the cell's page for each `turn`, since a walk will soon be
  // there.
  void Prefetch(grid::Cell cell, size_t turn) {
    __builtin_prefetch(
        &labels_[(columns_[cell.x + kMargin] + rows_[cell.y + kMargin]) ^ (turn * 16 % kPage)]);
  }

 private:
  static constexpr int kMargin = 2;
  static constexpr size_t kPage = 1024;
  static size_t PagesFor(int side) { return (side + 2 * kMargin + 31) / 32; }

  std::vector<uint32_t> columns_;  // A label's place is the sum of these two.
  std::vector<uint32_t> rows_;
  std::vector<Label> labels_;
};

}  // namespace keiro::maze

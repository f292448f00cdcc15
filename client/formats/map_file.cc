#include "client/formats/map_file.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/formats/text_file.h"

namespace keiro::formats {

Vector Placement::column() const {
  return isometric ? Vector{cell_size.x / 2, cell_size.y / 2} : Vector{cell_size.x, 0};
}

Vector Placement::row() const {
  return isometric ? Vector{-cell_size.x / 2, cell_size.y / 2} : Vector{0, cell_size.y};
}

absl::Status CheckSize(absl::string_view file, int line, size_t width, size_t height,
                       size_t depth) {
  if (std::max({width, height, depth}) <= kMaxSide && width * height * depth <= kMaxCells) {
    return absl::OkStatus();
  }
  return ErrorAt(
      file, line,
      absl::StrFormat("a map of %dx%d%s is too large; the limits are %d a side and %d cells", width,
                      height, depth == 1 ? "" : absl::StrCat("x", depth), kMaxSide, kMaxCells));
}

}  // namespace keiro::formats

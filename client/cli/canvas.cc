#include "client/cli/canvas.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/formats/printable.h"

namespace keiro::cli {
namespace {

constexpr uint64_t kMaxCellsDrawn = 1 << 22;  // More take too long to fetch for a picture.

Screen StandardOutputScreen() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {};
  return {size.ws_col, size.ws_row, std::getenv("NO_COLOR") == nullptr};
}

}  // namespace

Canvas::Canvas(MapCells map, Screen screen)
    : map_(std::move(map)),
      screen_(screen),
      width_(map_.map.width()),
      height_(map_.map.height()),
      depth_(std::max(map_.map.depth(), 1U)) {}

std::optional<Canvas> Canvas::Read(const Client& client, const std::string& name,
                                   uint64_t version) {
  const Screen screen = StandardOutputScreen();
  const absl::StatusOr<v1::Map> map = client.GetMap(name);
  if (!map.ok() || map->width() > screen.columns || map->height() > screen.rows ||
      uint64_t{map->width()} * map->height() * map->depth() > kMaxCellsDrawn) {
    return std::nullopt;
  }
  absl::StatusOr<MapCells> cells = client.ReadCells(name, version);
  if (!cells.ok()) return std::nullopt;
  return Canvas(*std::move(cells), screen);
}

void Canvas::Mark(Cell cell, const char* symbol) {
  MarkArea({.x = cell.x, .y = cell.y, .z = cell.z}, symbol);
}

void Canvas::MarkArea(Rectangle area, const char* symbol) {
  const auto end = [](int64_t from, int64_t size, int64_t side) {
    return std::min(from + size, side);
  };
  for (int64_t z = std::max(area.z, 0); z < end(area.z, area.depth, depth_); ++z) {
    for (int64_t y = std::max(area.y, 0); y < end(area.y, area.height, height_); ++y) {
      for (int64_t x = std::max(area.x, 0); x < end(area.x, area.width, width_); ++x) {
        marks_[(z * height_ + y) * width_ + x] = symbol;
      }
    }
  }
}

std::vector<int64_t> Canvas::MarkedFloors() const {
  std::vector<int64_t> floors;
  for (const auto& [place, symbol] : marks_) {
    const int64_t z = place / (width_ * height_);
    if (floors.empty() || floors.back() != z) floors.push_back(z);
  }
  return floors;
}

std::string Canvas::Draw() const {
  std::string text;
  if (depth_ == 1) {
    for (int64_t y = 0; y < height_; ++y) absl::StrAppend(&text, DrawRow(y, 0), "\n");
    return text;
  }

  const std::vector<int64_t> floors = MarkedFloors();
  constexpr int64_t kGap = 2;
  const auto label = [](int64_t z) { return absl::StrCat("z=", z); };
  const int64_t pitch = std::max(width_, std::ssize(label(depth_ - 1))) + kGap;
  const size_t abreast = std::max<int64_t>((screen_.columns + kGap) / pitch, 1);
  for (size_t first = 0; first < floors.size(); first += abreast) {
    const size_t last = std::min(first + abreast, floors.size()) - 1;
    for (int64_t y = -1; y < height_; ++y) {  // The labels, then the rows.
      for (size_t i = first; i <= last; ++i) {
        const std::string row = y < 0 ? label(floors[i]) : DrawRow(y, floors[i]);
        const int64_t drawn = y < 0 ? std::ssize(row) : width_;
        absl::StrAppend(&text, row, i == last ? "\n" : std::string(pitch - drawn, ' '));
      }
    }
  }
  return std::ranges::count(text, '\n') <= screen_.rows ? text : "";
}

std::string Canvas::DrawRow(int64_t y, int64_t z) const {
  std::string row;
  const int64_t first = (z * height_ + y) * width_;
  for (int64_t i = first; i < first + width_; ++i) {
    if (const auto mark = marks_.find(i); mark != marks_.end()) {
      row += screen_.colour ? absl::StrCat("\x1b[1;32m", mark->second, "\x1b[0m") : mark->second;
    } else if (map_.covered[i]) {
      row += 'X';
    } else {
      row += formats::IsPrintable(map_.cells[i]) ? map_.cells[i] : '?';
    }
  }
  return row;
}

}  // namespace keiro::cli

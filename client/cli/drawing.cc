#include "client/cli/drawing.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/formats/printable.h"

namespace keiro::cli {

Screen StandardOutputScreen() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {};
  return {size.ws_col, size.ws_row, std::getenv("NO_COLOR") == nullptr};
}

std::optional<MapCells> ReadIfItFits(const Client& client, const std::string& name, Screen screen) {
  const absl::StatusOr<v1::Map> map = client.GetMap(name);
  if (!map.ok() || map->width() > screen.columns || map->height() > screen.rows)
    return std::nullopt;
  absl::StatusOr<MapCells> cells = client.ReadCells(name);
  if (!cells.ok()) return std::nullopt;
  return *std::move(cells);
}

std::string DrawRoute(const MapCells& map, Query query, absl::Span<const Cell> waypoints,
                      bool colour, const v1::PathSet& set) {
  const int64_t width = map.map.width();
  std::map<int64_t, char> marks;
  const auto mark = [&](Cell cell, char symbol) {
    if (cell.x >= 0 && cell.x < width && cell.z == 0) marks[cell.y * width + cell.x] = symbol;
  };
  for (const Cell cell : FromProto(set.cells())) mark(cell, '+');
  for (size_t i = 1; i < waypoints.size(); ++i) {
    for (Cell at = waypoints[i - 1]; at != waypoints[i]; at = StepTowards(at, waypoints[i])) {
      mark(at, '*');
    }
  }
  for (const Cell cell : FromProto(set.choke_points())) mark(cell, '!');
  mark(query.start, 'A');
  mark(query.goal, 'B');

  std::string text;
  for (int64_t i = 0; i < std::ssize(map.cells); ++i) {
    if (marks.contains(i)) {
      text += colour ? absl::StrFormat("\x1b[1;32m%c\x1b[0m", marks[i]) : std::string{marks[i]};
    } else if (map.covered[i]) {
      text += 'X';
    } else {
      text += formats::IsPrintable(map.cells[i]) ? map.cells[i] : '?';
    }
    if ((i + 1) % width == 0) text += '\n';
  }
  return text;
}

}  // namespace keiro::cli

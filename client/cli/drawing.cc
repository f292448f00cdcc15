#include "client/cli/drawing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace keiro::cli {
namespace {

// Marks the cells nearest the line, which may be at any angle.
void MarkLine(Cell from, Cell to, Canvas& canvas) {
  const int across = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  // A walker's climb or drop is one step, however many floors it passes.
  const int steps = across == 1 ? 1 : std::max({across, std::abs(to.z - from.z), 1});
  for (int step = 0; step <= steps; ++step) {
    const auto along = [&](int32_t begin, int32_t end) {
      return static_cast<int32_t>(std::lround(begin + 1.0 * (end - begin) * step / steps));
    };
    canvas.Mark({along(from.x, to.x), along(from.y, to.y), along(from.z, to.z)}, "*");
  }
}

const char* Arrow(Cell from, Cell to) {
  if (from.x == to.x && from.y == to.y && from.z != to.z) return to.z > from.z ? "^" : "v";
  constexpr std::array kArrows = {"↖", "↑", "↗", "←", "B", "→", "↙", "↓", "↘"};
  return kArrows.at(3 * (to.y - from.y + 1) + (to.x - from.x + 1));
}

}  // namespace

void MarkAvoided(const v1::Terms& terms, Canvas& canvas) {
  for (const v1::Rectangle& area : terms.avoid()) canvas.MarkArea(FromProto(area), "x");
}

void MarkRoute(Cell start, const Goals& goals, const v1::Path& path, Canvas& canvas,
               const v1::PathSet& set) {
  for (const Cell cell : FromProto(set.cells())) canvas.Mark(cell, "+");
  const std::vector<Cell> waypoints = Waypoints(path);
  std::set<size_t> hops;
  for (const v1::Hop& hop : path.hops()) hops.insert(hop.waypoint());
  for (size_t i = 0; i < waypoints.size(); ++i) {
    const bool walks_on = i + 1 < waypoints.size() && !hops.contains(i);
    MarkLine(waypoints[i], waypoints[walks_on ? i + 1 : i], canvas);
  }
  for (const Cell cell : FromProto(set.choke_points())) canvas.Mark(cell, "!");
  for (const size_t hop : hops) {
    canvas.Mark(waypoints.at(hop), ">");
    canvas.Mark(waypoints.at(hop + 1), "<");
  }
  for (const Rectangle area : goals.areas) canvas.MarkArea(area, "B");
  canvas.Mark(start, "A");
  for (const Cell cell : goals.cells) canvas.Mark(cell, "B");
}

void MarkFlow(const FlowField& field, Canvas& canvas) {
  for (const Cell cell : field.Cells()) {
    canvas.Mark(cell, field.Link(cell).empty() ? Arrow(cell, *field.Next(cell)) : ">");
  }
}

}  // namespace keiro::cli

#include "server/search/path.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "server/search/waypoints.h"

namespace keiro::search {

namespace {

using grid::Cell;
using grid::Voxel;

bool EndsByLink(const Path& path) {
  return !path.hops.empty() && path.hops.back().waypoint + 2 == path.waypoints.size();
}

}  // namespace

void Path::GoTo(const grid::Shape& shape, Cell cell) {
  const size_t size = waypoints.size();
  if (cell == waypoints.back()) return;
  if (size > 1 && !EndsByLink(*this)) {
    const Voxel last = shape.VoxelOf(waypoints.back()) - shape.VoxelOf(waypoints[size - 2]);
    const Voxel next = shape.VoxelOf(cell) - shape.VoxelOf(waypoints.back());
    if (UnitStep(last) == UnitStep(next) && IsLine(last) && IsLine(next)) waypoints.pop_back();
  }
  waypoints.push_back(cell);
}

void Path::Take(std::string link, Cell exit) {
  hops.push_back({static_cast<uint32_t>(waypoints.size() - 1), std::move(link)});
  waypoints.push_back(exit);
}

void Path::Reverse() {
  std::ranges::reverse(waypoints);
  std::ranges::reverse(hops);
  for (Hop& hop : hops) hop.waypoint = static_cast<uint32_t>(waypoints.size()) - 2 - hop.waypoint;
}

void Path::Return(const Path& back) {
  const size_t meeting = waypoints.size() - 1;
  const bool by_link = EndsByLink(*this) || EndsByLink(back);
  waypoints.insert(waypoints.end(), back.waypoints.rbegin() + 1, back.waypoints.rend());
  if (!by_link) Straighten(waypoints, meeting);
  std::transform(back.hops.rbegin(), back.hops.rend(), std::back_inserter(hops),
                 [this](const Hop& hop) {
                   return Hop{static_cast<uint32_t>(waypoints.size()) - 2 - hop.waypoint, hop.link};
                 });
}

Path SpellOut(const grid::Shape& shape, std::span<const Cell> waypoints,
              std::span<const Hop> hops) {
  Path path;
  path.Begin(waypoints.front());
  ForEachLeg(waypoints, hops, [&](Cell from, Cell to, const Hop* hop) {
    if (hop != nullptr) return path.Take(hop->link, to);
    const Voxel offset = shape.VoxelOf(to) - shape.VoxelOf(from);
    const Cell step = shape.CellOf(IsLine(offset) ? UnitStep(offset) : offset);
    while (from != to) path.waypoints.push_back(from = from + step);
  });
  return path;
}

}  // namespace keiro::search

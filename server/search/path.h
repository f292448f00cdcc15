#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/shape.h"

namespace keiro::search {

// A place where a path takes a link: from this waypoint to the next.
struct Hop {
  uint32_t waypoint = 0;
  std::string link;

  friend bool operator==(const Hop&, const Hop&) = default;
};

// A path by any moves. Between two waypoints runs a *leg*: a line, a link, or one climb or drop.
struct Path {
  void Begin(grid::Cell start) {
    waypoints.assign(1, start);
    hops.clear();
  }
  // Goes on by a leg that is not a link.
  void GoTo(const grid::Shape& shape, grid::Cell cell);
  void Take(std::string link, grid::Cell exit);
  void Reverse();
  // Goes on against `back`, which ends where this does. Both must keep to floors.
  void Return(const Path& back);

  friend bool operator==(const Path&, const Path&) = default;

  std::vector<grid::Cell> waypoints;
  std::vector<Hop> hops;
};

// Calls `visit(from, to, hop)` for each leg, where `hop` is null unless it is a link.
template <typename Visit>
void ForEachLeg(std::span<const grid::Cell> waypoints, std::span<const Hop> hops, Visit visit) {
  auto hop = hops.begin();
  for (uint32_t leg = 0; leg + 1 < waypoints.size(); ++leg) {
    const bool by_link = hop != hops.end() && hop->waypoint == leg;
    visit(waypoints[leg], waypoints[leg + 1], by_link ? &*hop++ : nullptr);
  }
}

// The same path with every cell that it stands on as a waypoint.
Path SpellOut(const grid::Shape& shape, std::span<const grid::Cell> waypoints,
              std::span<const Hop> hops);

}  // namespace keiro::search

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/presearch/labels.h"
#include "server/search/astar.h"
#include "server/search/destination.h"
#include "server/search/flight_detours.h"
#include "server/search/path.h"
#include "server/search/path_shaper.h"
#include "server/search/tile_search.h"

namespace keiro::route {

// No search among voxels reaches more than this many, which takes about 1 GB.
inline constexpr int64_t kMostVoxelsPerSearch = int64_t{1} << 23;

// The memory that searches reuse. One serves any map, on one thread at a time.
struct Workspace {
  search::AStar astar;
  search::AStar backward;
  search::Destination origin;                   // Where that one ends.
  std::array<search::DetourSearch, 2> detours;  // From the goal, and from the start.
  search::TileSearch tiles;
  search::TileSearch pocket;
  presearch::Labels::Scratch labels;
  search::PathShaper shaper;
  std::vector<search::Edge> edges;
  std::vector<search::Edge> link_edges;
  search::Path path;  // The last one found.

  // So that whatever trees it holds after the next query are that query's.
  void ForgetSearches() {
    astar.Forget();
    backward.Forget();
    for (search::DetourSearch& search : detours) search.Forget();
  }

  // What its largest searches so far needed.
  size_t bytes() const {
    return astar.tree().bytes() + backward.tree().bytes() + tiles.bytes() + pocket.bytes() +
           detours[0].bytes() + detours[1].bytes();
  }
};

}  // namespace keiro::route

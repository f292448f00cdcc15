#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/pathset/path_set.h"
#include "server/pathset/reach.h"
#include "server/route/searcher.h"
#include "server/search/flood.h"

namespace keiro::pathset {

// Bounds the time and the memory of finding a set, which on open noise grow with the map's area.
constexpr size_t MostEdgesFor(size_t set_bytes) { return 1024 + set_bytes / 4; }

// The memory that work on trips reuses. One serves any trip, on one thread at a time.
struct Scratch {
  route::Searcher searcher;
  Reach from_start{Heading::kTowardGoal};
  Reach from_goal{Heading::kTowardStart};
  search::FlatCosts flooded;
  std::vector<Leg> legs;
  std::vector<grid::Cell> detour;
  search::Path path;
  search::Destination destination;
  int64_t effort = 0;  // Searches add theirs, for the owner to collect.

  size_t bytes() const {
    return searcher.bytes() + from_start.bytes() + from_goal.bytes() +
           flooded.costs.capacity() * sizeof(uint32_t);
  }
};

}  // namespace keiro::pathset

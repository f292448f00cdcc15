// Streams of edits and queries, made ahead so that every contender does the same job.
#pragma once

#include <ostream>
#include <utility>
#include <vector>

#include "server/grid/change.h"
#include "tests/bench/benchmark_map.h"

namespace keiro::bench {

enum class Edits {
  kDoors,    // Blocks of 1x1 to 4x4 come and go, half of them on recent paths.
  kDigging,  // The map's own walls open, where they border open ground, and close again.
};

struct Workload {
  struct Step {
    grid::Change change;
    std::vector<std::pair<grid::Cell, bool>> flips;    // The cells that it opens (true) and closes.
    std::vector<std::pair<Trip, grid::Cost>> queries;  // Asked after it. Each has a path.
  };

  // The first 50 steps have no queries, and are not timed. At most 100 edits are outstanding.
  static constexpr int kUntimed = 50;
  std::vector<Step> steps;

  // For peers: a line for each edit, `e COUNT X Y OPEN X Y OPEN...`, and for each query,
  // `q X Y X Y COST`, with the line `start` where the timing does.
  void Write(std::ostream& out) const;
};

Workload MakeWorkload(const BenchmarkMap& map, int moves, Edits edits, int timed_edits,
                      int queries_per_edit);

}  // namespace keiro::bench

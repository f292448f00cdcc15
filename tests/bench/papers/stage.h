#pragma once

#include "server/grid/map.h"
#include "server/route/view.h"
#include "tests/bench/baselines/grid.h"
#include "tests/bench/benchmark_map.h"

namespace keiro::bench {

// A map with 4 moves, in the baselines' form and in the engine's, on which one wall comes and goes.
//
// Its indexes are those of the map without the wall, as a server's are just after an edit. No
// background thread renews them, so none disturbs the timing.
class Stage {
 public:
  explicit Stage(const BenchmarkMap& map);

  // `cell` must be open, and no wall may be standing.
  void PutWall(grid::Cell cell);
  void RemoveWall();

  const baselines::Grid& grid() const { return grid_; }
  const route::View& view() const { return view_; }

 private:
  baselines::Grid grid_;
  grid::Map map_;  // Without the wall.
  route::Indexes indexes_;
  route::View view_;
  grid::Cell wall_;
};

}  // namespace keiro::bench

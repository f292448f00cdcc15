#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/grid/cell.h"
#include "server/pathset/path_graph.h"
#include "server/pathset/path_set.h"
#include "server/pathset/repair.h"
#include "server/pathset/scratch.h"
#include "server/route/query.h"
#include "server/route/view.h"

namespace keiro::pathset {

// One unit's trip: a path that is kept shortest, with as few searches as can be, while the map
// changes and both ends move.
//
// A path stays shortest until it is cut or something opens. Every part of a shortest path is
// shortest too, and so is any other path of its set. For plain rules only. Not thread-safe.
class Trip {
 public:
  // Makes the trip exact on `view`, between these ends. The first call plans it.
  Repair Update(const route::View& view, grid::Cell start, grid::Cell goal, Doubts doubts,
                Scratch& scratch);

  // Whether opening or closing `cell` calls for `Doubts::cut`.
  bool Touches(grid::Cell cell) const;

  // Finds the set of every shortest path, or of some if that would take more than `most_bytes`. The
  // trip must have a path, and be exact on `view`. Planning afresh drops the set.
  void BuildSet(const route::View& view, size_t most_bytes, Scratch& scratch);
  const std::optional<PathSet>& set() const { return set_; }

  // Every path of the set that is left on `board`. The trip must be exact there, with a set that is
  // complete or was built on it.
  PathGraph Paths(const grid::Board& board, Scratch& scratch) const;

  // Frees the path, and says kLimitReached until Update is next called.
  void GiveUp();

  grid::Cell start() const { return start_.cell; }
  grid::Cell goal() const { return goal_.cell; }

  // Its waypoints last until the next update.
  route::Answer answer() const { return {status_, layer_, goal_.cost - start_.cost, waypoints_}; }

  // The memory that it holds, beside its own size.
  size_t bytes() const;

 private:
  // These keep the trip shortest without a search, if they can.
  std::optional<Repair> Keep(const grid::Board& board, grid::Cell start, grid::Cell goal, bool cut,
                             Scratch& scratch);
  std::optional<bool> Mend(const grid::Board& board, std::vector<grid::Cell>& detour);
  bool Shorten(grid::StepRule rule, grid::Cell start, grid::Cell goal);
  bool JoinSet(const grid::Board& board, grid::Cell start, Scratch& scratch);
  bool TakeSurvivor(const grid::Board& board, Point start, Scratch& scratch);

  Point start_;
  Point goal_;
  route::PathStatus status_ = route::PathStatus::kLimitReached;
  route::Layer layer_ = route::Layer::kEndpoints;
  std::vector<grid::Cell> waypoints_;
  std::optional<PathSet> set_;
};

}  // namespace keiro::pathset

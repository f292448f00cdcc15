#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "server/grid/board.h"
#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/grid/region_labels.h"
#include "server/grid/regions.h"
#include "server/presearch/landmarks.h"
#include "server/presearch/oracle.h"
#include "server/search/jump_board.h"

namespace keiro::route {

// What has been built for one profile of a map, each part on whatever version was current then.
// Any part may be missing.
struct Indexes {
  std::shared_ptr<const grid::RegionLabels> regions;
  std::shared_ptr<const presearch::Landmarks> landmarks;
  std::shared_ptr<const presearch::Oracle> labels = nullptr;

  size_t bytes() const;
  friend bool operator==(const Indexes&, const Indexes&) = default;
};

// Everything that a query reads: one version's board, and as much of the indexes as holds on it.
//
// The indexes may come from any version of the map. The view works out what they still prove, so
// whatever it hands out is safe to rely on. Threads may share it between moves.
class View {
 public:
  View(grid::Map map, const grid::Profile& profile, const Indexes& indexes);

  // Shows another version of the same map, with these indexes. While they stay the same, it takes
  // time in line with the cells that differ.
  void MoveTo(const grid::Map& map, const Indexes& indexes);

  bool Shows(const grid::Map& map, const Indexes& indexes) const {
    return board_.map().edits() == map.edits() && indexes_ == indexes;
  }

  const grid::Board& board() const { return board_; }
  const search::JumpBoard& jumps() const { return jumps_; }
  const grid::Regions& regions() const { return *regions_; }

  // As published, whether or not they hold on this version.
  const Indexes& indexes() const { return indexes_; }

  // Null unless they cover every open cell.
  const presearch::Landmarks* landmarks() const {
    return uncovered_ == 0 ? indexes_.landmarks.get() : nullptr;
  }

  // Null unless they were built on exactly these open cells.
  const presearch::Oracle* labels() const {
    return unlabelled_ == 0 ? indexes_.labels.get() : nullptr;
  }

 private:
  void AdoptRegions(std::shared_ptr<const grid::RegionLabels> labels);
  void CountUncovered();
  void CountUnlabelled();

  // Past this many changed cells, reading the whole board is cheaper than following them one by
  // one.
  int64_t ManyCells() const { return 64 + board_.layout().extent().cells() / 256; }

  grid::Board board_;
  search::JumpBoard jumps_;
  Indexes indexes_;
  std::optional<grid::Regions> regions_;  // Always present after construction.
  int64_t uncovered_ = 0;                 // Open cells that the landmarks do not cover.
  int64_t unlabelled_ = 0;  // Cells that have opened or closed since the labels were built.
};

}  // namespace keiro::route

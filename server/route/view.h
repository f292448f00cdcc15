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
#include "server/presearch/labels.h"
#include "server/presearch/landmarks.h"
#include "server/search/clutter.h"
#include "server/search/jump_board.h"

namespace keiro::route {

// What has been built for one set of rules on a map, each part on whatever version was current
// then. Any part may be missing.
struct Indexes {
  std::shared_ptr<const grid::RegionLabels> regions;
  std::shared_ptr<const presearch::Landmarks> landmarks;
  std::shared_ptr<const presearch::Labels> labels = nullptr;

  size_t bytes() const;
  friend bool operator==(const Indexes&, const Indexes&) = default;
};

// Everything that a query reads: one version's board, and as much of the indexes as holds on it.
//
// The indexes may come from any version of the map or its forks. The view works out what they still
// prove, so whatever it hands out is safe to rely on. Threads may share it between moves.
class View {
 public:
  View(grid::Map map, grid::Rules rules, const Indexes& indexes);
  View(const grid::Map& map, const grid::Profile& profile, const Indexes& indexes)
      : View(map, grid::Rules::Of(map, profile), indexes) {}

  // About the memory that one takes, given whether its weights are uniform.
  static size_t BytesFor(const grid::Shape& shape, bool uniform) {
    return grid::Layout(shape.sheet()).nodes() * (uniform ? 3 : 4) / 2;
  }

  // Shows another version of the same map or of a fork, with these indexes. While they stay the
  // same, it takes time in line with the cells that differ.
  void MoveTo(const grid::Map& map, const Indexes& indexes);

  const grid::Board& board() const { return board_; }
  // Where the weights are uniform: for a unit that keeps to floors, and for one that flies.
  const search::JumpBoard& jumps() const { return *jumps_; }
  const search::Clutter& clutter() const { return *clutter_; }
  const grid::Regions& regions() const { return *regions_; }

  // Whether cells of one region surely have a path: nothing has closed, and no move is one-way.
  bool RegionsAreExact() const {
    return !regions_split_ && !board_.rules().linked &&
           board_.rules().motion != grid::Motion::kWalking;
  }

  // As published, whether or not they hold on this version.
  const Indexes& indexes() const { return indexes_; }

  // Null unless they cover every move.
  const presearch::Landmarks* landmarks() const {
    return uncovered_ == 0 && links_covered_ ? indexes_.landmarks.get() : nullptr;
  }

  // Null unless they were built on exactly these open cells and links.
  const presearch::Labels* labels() const {
    const presearch::Labels* labels = indexes_.labels.get();
    return labels != nullptr && unlabelled_ == 0 && labels->links().IsCopyOf(board_.map().links())
               ? labels
               : nullptr;
  }

 private:
  void LayOutJumps();
  void FollowJumps(const grid::Board::Moved& moved);
  void FollowRegions(const grid::Board::Moved& moved);
  void FollowLandmarks(const grid::Board::Moved& moved);
  void JoinLinkedRegions();
  void AdoptRegions(std::shared_ptr<const grid::RegionLabels> labels);
  void CountUncovered();
  void CountUnlabelled();

  // Past this many changed cells, reading the whole board is cheaper than following them one by
  // one.
  int64_t ManyCells() const { return 64 + board_.layout().extent().cells() / 256; }

  grid::Board board_;
  std::optional<search::JumpBoard> jumps_;
  std::optional<search::Clutter> clutter_;
  Indexes indexes_;
  std::optional<grid::Regions> regions_;  // Always present after construction.
  int64_t uncovered_ = 0;  // Cells that are open, or lighter, where the landmarks' are not.
  bool links_covered_ = true;
  bool regions_split_ = false;  // Perhaps.
  int64_t unlabelled_ = 0;      // Cells that have opened or closed since the labels were built.
};

}  // namespace keiro::route

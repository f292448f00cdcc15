#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/region_labels.h"
#include "server/grid/steps.h"
#include "server/presearch/widest_gap.h"
#include "server/search/goal.h"

namespace keiro::presearch {

using grid::Cost;
using grid::Node;

// The pre-search data: several cost maps, each from one source in every region.
//
// Along any step between covered cells a cost map changes by no more than the step's length, so
// `|C(a) - C(b)|` is a lower bound on the distance from a to b. That is all that exactness needs,
// and it holds on every version whose open cells are all covered: new walls, and doors that reopen,
// cost nothing. For uniform weights only. Immutable.
class Landmarks {
 public:
  // Builds 4, 8 or 16 cost maps: from the anchors as far as they go, then from the cells that those
  // serve worst. Returns nothing if it was stopped.
  static std::optional<Landmarks> Build(const grid::RegionLabels& regions, int count,
                                        const std::stop_token& stop);

  // The memory that Build needs at most.
  static size_t BytesToBuild(const grid::Bitboard& open, int count);

  // A copy that covers `open` too, and shares the pages that this does not change. Returns nothing
  // if it was stopped.
  std::optional<Landmarks> Repair(const grid::Bitboard& open, const std::stop_token& stop) const;

  const grid::Bitboard& covered() const { return covered_; }
  int count() const { return count_; }
  size_t bytes() const;

  // Cost map `index` at a covered cell. Only its differences within a region have a meaning.
  Cost CostAt(int index, Node node) const { return unit_ * CostsAt(node)[index]; }

  // The best lower bound that the cost maps give on the distance between two covered cells.
  Cost Bound(Node a, Node b) const { return unit_ * widest_gap_(CostsAt(a), CostsAt(b)); }

 private:
  friend class LandmarkGoal;
  class Builder;
  class Column;

  // A cell's costs lie side by side, in one cache line, and 64 cells make a page.
  static constexpr Node kPageCells = 64;
  using Page = std::shared_ptr<uint32_t>;

  Landmarks(grid::Bitboard covered, grid::StepRule rule, int count);

  const uint32_t* CostsAt(Node node) const {
    return pages_[node / kPageCells].get() + node % kPageCells * count_;
  }

  // A copy of `page`, or one where nothing has been reached if that is null.
  Page CopyPage(const Page& page) const;

  grid::Bitboard covered_;
  grid::StepRule rule_;
  int count_;
  WidestGap widest_gap_;
  Cost unit_ = 1;            // The cost maps count in this, with each step rounded down.
  std::vector<Page> pages_;  // Null where no cell is covered.
};

// A goal as a Target whose bound is the best of the landmarks' and the empty map's.
class LandmarkGoal {
 public:
  LandmarkGoal(const Landmarks& landmarks, const search::Goal& goal)
      : landmarks_(landmarks), goal_(goal), costs_(landmarks.CostsAt(goal.node())) {}

  bool IsGoal(Node node) const { return goal_.IsGoal(node); }
  Cost Bound(Node node) const {
    const Cost gap = landmarks_.widest_gap_(landmarks_.CostsAt(node), costs_);
    return std::max(goal_.Bound(node), landmarks_.unit_ * gap);
  }
  void Prefetch(Node node) const { __builtin_prefetch(landmarks_.CostsAt(node)); }

 private:
  const Landmarks& landmarks_;
  search::Goal goal_;
  const uint32_t* costs_;
};

}  // namespace keiro::presearch

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/region_labels.h"
#include "server/grid/steps.h"
#include "server/grid/ways.h"
#include "server/presearch/widest_gap.h"
#include "server/search/goal.h"

namespace keiro::presearch {

using grid::Cost;
using grid::Node;

// The pre-search data: several cost maps, each from one source in every region.
//
// Along any move that they *cover*, a cost map rises by no more than the move costs, so `C(b) -
// C(a)` is a lower bound on the cost from a to b. That is all that exactness needs, and it holds on
// every version with no move that is new or cheaper: walls, mud, and doors that reopen cost
// nothing. Under plain rules a move costs the same both ways, so `C(a) - C(b)` is a bound too.
//
// For a unit that keeps to floors. Immutable.
class Landmarks {
 public:
  static constexpr int kMostCostMaps = 16;

  // Builds 4, 8 or 16 cost maps: from the anchors as far as they go, then from the cells that those
  // serve worst. `regions` are those of `ways`. Returns nothing if it was stopped.
  static std::optional<Landmarks> Build(const grid::Ways& ways, const grid::RegionLabels& regions,
                                        int count, const std::stop_token& stop);

  // The memory that Build needs at most.
  static size_t BytesToBuild(const grid::Ways& ways, int count);

  // A copy that covers `ways` too, and shares the pages that this does not change. Returns nothing
  // if it was stopped.
  std::optional<Landmarks> Repair(const grid::Ways& ways, const std::stop_token& stop) const;

  const grid::Ways& ways() const { return ways_; }
  const grid::Bitboard& covered() const { return ways_.open(); }
  int count() const { return count_; }
  size_t bytes() const;

  // Cost map `index` at a covered cell. Only its differences within a region have a meaning.
  Cost CostAt(int index, Node node) const { return unit_ * CostsAt(node)[index]; }
  // The same, counted from the source that it was reached from.
  Cost CostFromSource(int index, Node node) const;

  // The best lower bound that the cost maps give on the cost from one covered cell to another.
  Cost Bound(Node from, Node to) const;

 private:
  friend class LandmarkBound;
  class Builder;
  class Column;

  // A cell's costs lie side by side, in one cache line, and 64 cells make a page.
  static constexpr Node kPageCells = 64;
  using Page = std::shared_ptr<uint32_t>;

  Landmarks(grid::Ways ways, int count);

  template <typename CostMap>
  void Spread(std::span<const Node> sources, CostMap& costs) const;

  const uint32_t* CostsAt(Node node) const {
    return pages_[node / kPageCells].get() + node % kPageCells * count_;
  }

  // A copy of `page`, or one where nothing has been reached if that is null.
  Page CopyPage(const Page& page) const;

  grid::Ways ways_;
  int count_;
  GapFunctions gaps_;
  Cost unit_ = 1;            // The cost maps count in this, with each step rounded down.
  std::vector<Page> pages_;  // Null where no cell is covered.
};

// The landmarks' consistent lower bound on the cost to the nearest of some covered cells.
class LandmarkBound {
 public:
  LandmarkBound(const Landmarks& landmarks, std::span<const Node> goals);

  Cost operator()(Node node) const {
    return landmarks_.unit_ *
           landmarks_.gaps_.widest(landmarks_.CostsAt(node), low_.data(), high_.data());
  }
  void Prefetch(Node node) const { __builtin_prefetch(landmarks_.CostsAt(node)); }

  // A lower bound for the best of several cells, each of which has already cost something.
  using Start = LedCosts;
  Start StartAt(Node node, Cost spent) const {
    return {landmarks_.CostsAt(node),
            static_cast<uint32_t>(std::min<Cost>(spent >> unit_bits_, UINT32_MAX))};
  }
  Cost operator()(std::span<const Start> starts) const {
    return landmarks_.unit_ * landmarks_.gaps_.widest_shared(starts, low_.data(), high_.data());
  }

 private:
  const Landmarks& landmarks_;
  int unit_bits_;  // Of the least power of two that is no less than their unit.
  // By cost map: the range of the goals' costs. It has no top unless the rules are plain.
  alignas(64) std::array<uint32_t, Landmarks::kMostCostMaps> low_;
  alignas(64) std::array<uint32_t, Landmarks::kMostCostMaps> high_;
};

// A goal on a board with no links, as a Target whose bound is the best of the landmarks' and the
// empty map's.
class LandmarkGoal {
 public:
  LandmarkGoal(const Landmarks& landmarks, const search::Goal& goal)
      : bound_(landmarks, std::array{goal.node()}), goal_(goal) {}

  bool IsGoal(Node node) const { return goal_.IsGoal(node); }
  Cost Bound(Node node) const { return std::max(goal_.Bound(node), bound_(node)); }
  void Prefetch(Node node) const { bound_.Prefetch(node); }

 private:
  LandmarkBound bound_;
  search::Goal goal_;
};

}  // namespace keiro::presearch

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "server/grid/board.h"
#include "server/presearch/allowance.h"
#include "server/presearch/corner_lists.h"

namespace keiro::presearch {

// The shortest paths of one board, as hub labels on its corner graph.
//
// Each corner has a label: a short list of hubs, with the cost and the way to each. The labels of
// any two corners share a hub that lies on a shortest path between them. So a query compares the
// labels of the corners next to its two ends, and reads off the path. Immutable.
class HubLabels {
 public:
  // What a query needs. One serves any labels, on one thread at a time.
  struct Scratch {
    std::vector<uint64_t> best;  // By hub.
    uint64_t round = 0;
    std::vector<Corner> after_start;
    std::vector<Corner> before_goal;
    std::vector<grid::Cell> back;
  };

  // Nothing if it runs out of allowance, as it does where most cells are corners. The board's
  // weights must be uniform.
  static std::optional<HubLabels> Build(const grid::Board& board, Allowance allowance);

  size_t bytes() const;

  // How many hubs a query compares, in the mean.
  int64_t hubs_per_query() const { return hubs_per_query_; }

  // Whether it knows the path between two open cells, where no one jump leads from `start` to
  // `goal`. It nearly always does.
  bool Knows(const grid::Board& board, grid::Cell start, grid::Cell goal) const;

  // The cost and the waypoints of a shortest path between two cells that it knows, if there is one.
  std::optional<grid::Cost> FindPath(grid::Cell start, grid::Cell goal, Scratch& scratch,
                                     std::vector<grid::Cell>& waypoints) const;

 private:
  class Builder;

  // A hub's rank, or the index of an entry, takes the low bits of a word, and a cost the rest. So
  // one comparison of two words finds the cheaper entry.
  static constexpr int kIndexBits = 24;
  static constexpr uint64_t kIndexMask = (uint64_t{1} << kIndexBits) - 1;

  struct Hub {
    uint64_t word = 0;

    uint32_t rank() const { return word & kIndexMask; }
    grid::Cost cost() const { return static_cast<grid::Cost>(word >> kIndexBits); }
  };

  // A waypoint on the way to a hub. The ways to one hub share their ends, as a tree.
  struct Turn {
    uint16_t x = 0;
    uint16_t y = 0;
    uint32_t next = 0;  // 0 at the hub.
  };

  struct Label {
    uint16_t x = 0;
    uint16_t y = 0;
    uint32_t first = 0;  // In `hubs_`.
    uint32_t end = 0;

    grid::Cell cell() const { return {x, y}; }
  };

  // The cheapest hub of a query, as an entry of the label at each end.
  struct Meeting {
    grid::Cost cost = 0;
    uint32_t start_entry = 0;
    uint32_t goal_entry = 0;
  };

  HubLabels(grid::StepRule rule, grid::Bitboard notches)
      : rule_(rule), notches_(std::move(notches)) {}

  bool InNotch(grid::Cell cell) const { return notches_.Has(notches_.layout().NodeOf(cell)); }

  std::optional<Meeting> Meet(grid::Cell start, std::span<const Corner> firsts, grid::Cell goal,
                              std::span<const Corner> lasts, Scratch& scratch) const;
  grid::Cell OwnerOf(uint32_t entry, std::span<const Corner> corners) const;
  void AppendWay(uint32_t entry, std::vector<grid::Cell>& waypoints) const;

  grid::StepRule rule_;
  grid::Bitboard notches_;
  CornerLists after_;
  CornerLists before_;
  std::vector<Label> labels_;  // By corner.
  std::vector<Hub> hubs_;
  std::vector<uint32_t>
      ways_;  // Beside `hubs_`: the first turn after the label's own corner, or 0.
  std::vector<Turn> turns_;
  uint64_t round_ = 0;  // More than the word of any path.
  int64_t hubs_per_query_ = 0;
};

}  // namespace keiro::presearch

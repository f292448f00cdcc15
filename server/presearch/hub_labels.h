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
#include "server/search/path.h"

namespace keiro::presearch {

// The shortest paths of one board, as hub labels on its corner graph.
//
// Each corner has a label: a short list of hubs, with the cost and the way to each. The labels of
// any two corners share a hub that lies on a shortest path between them. So a query compares the
// labels of the corners next to its two ends, and reads off the path. With one-way links a corner
// has two labels, for the ways to its hubs and from them. Immutable.
class HubLabels {
 public:
  // What a query needs. One serves any labels, on one thread at a time.
  struct Scratch {
    std::vector<uint64_t> best;  // By hub.
    uint64_t round = 0;
    std::vector<Corner> after_start;
    std::vector<Corner> before_goal;
    search::Path back;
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

  // The least cost between two cells that it knows, if there is a path that is not one jump. It
  // gives the path too unless that is null, with hops that do not name their links.
  std::optional<grid::Cost> FindPath(grid::Cell start, grid::Cell goal, Scratch& scratch,
                                     search::Path* path) const;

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

  // Set in the index of a turn, if a link leads there.
  static constexpr uint32_t kByLink = uint32_t{1} << 31;

  // A waypoint on the way to a hub. The ways to one hub share their ends, as a tree.
  struct Turn {
    uint16_t x = 0;
    uint16_t y = 0;
    uint32_t next = 0;  // 0 at the hub.

    grid::Cell cell() const { return {x, y}; }
  };

  struct Label {
    uint16_t x = 0;
    uint16_t y = 0;
    uint32_t first = 0;  // In `hubs_`.
    uint32_t end = 0;

    grid::Cell cell() const { return {x, y}; }
  };

  // One end of a query, the corners next to it, and which of their labels it reads.
  struct End {
    grid::Cell cell;
    std::span<const Corner> corners;
    const Label* labels;
  };

  // The cheapest hub of a query, as an entry of the label at each end.
  struct Meeting {
    grid::Cost cost = 0;
    uint32_t start_entry = 0;
    uint32_t goal_entry = 0;
  };

  HubLabels(const grid::Rules& rules, grid::Bitboard notches)
      : rule_(rules.step), weight_(rules.weights.least()), notches_(std::move(notches)) {}

  bool InNotch(grid::Cell cell) const { return notches_.Has(notches_.layout().NodeOf(cell)); }

  std::optional<Meeting> Meet(const End& start, const End& goal, Scratch& scratch) const;
  static grid::Cell OwnerOf(uint32_t entry, const End& end);
  void AppendWay(uint32_t entry, search::Path& path) const;

  grid::StepRule rule_;
  grid::Cost weight_;
  grid::Bitboard notches_;
  CornerLists after_;
  CornerLists before_;
  std::vector<Label> labels_;  // By corner, for the ways to hubs, and from `inward_` on, from them.
  size_t inward_ = 0;
  std::vector<Hub> hubs_;
  std::vector<uint32_t>
      ways_;  // Beside `hubs_`: the first turn after the label's own corner, or 0.
  std::vector<Turn> turns_;
  uint64_t round_ = 0;  // More than the word of any path.
  int64_t hubs_per_query_ = 0;
};

}  // namespace keiro::presearch

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "server/grid/board.h"
#include "server/presearch/allowance.h"
#include "server/presearch/forest.h"
#include "server/presearch/hub_labels.h"

namespace keiro::presearch {

// Shortest paths with no search at all, on boards with exactly the open cells and links that it was
// built on: from hub labels, or for a maze too large for those, from its forest. Immutable.
class Labels {
 public:
  struct Scratch {
    HubLabels::Scratch labels;
    search::Path unwanted;
  };

  // Nothing if neither kind fits the allowance. The board's weights must be uniform.
  static std::optional<Labels> Build(const grid::Board& board, const Allowance& allowance);

  const grid::Bitboard& open() const { return open_; }
  const grid::Links& links() const { return links_; }
  size_t bytes() const;

  // What any query costs however short it is, in hubs compared.
  int64_t overhead() const { return overhead_; }

  // As for HubLabels, but hops name their links.
  bool Knows(const grid::Board& board, grid::Cell start, grid::Cell goal) const {
    const auto* labels = std::get_if<HubLabels>(&index_);
    return labels == nullptr || labels->Knows(board, start, goal);
  }
  std::optional<grid::Cost> FindPath(const grid::Board& board, grid::Cell start, grid::Cell goal,
                                     Scratch& scratch, search::Path* path) const;

 private:
  Labels(const grid::Board& board, std::variant<HubLabels, Forest> index, int64_t overhead);

  grid::Bitboard open_;
  grid::Links links_;
  std::variant<HubLabels, Forest> index_;
  int64_t overhead_;
};

}  // namespace keiro::presearch

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/grid/board.h"
#include "server/presearch/allowance.h"
#include "server/presearch/corner_lists.h"

namespace keiro::presearch {

// Every jump that a jump search could make on one board, worked out ahead.
//
// Unless one jump joins two cells, a shortest path between them jumps from its start to a corner in
// `after`, along some arcs, and from a corner in `before` to its goal. The arcs are made two-way,
// which adds real paths and so changes no least cost.
//
// That does not hold for a start in a *notch*, such as those of a wall that runs diagonally. The
// corners there are many and see far, and no path turns at one unless it starts right beside it, so
// they are left out.
//
// Each open end of a link is a corner too, which a path may reach and leave in any direction.
struct CornerGraph {
  enum class Kind {
    kBendsEarly,  // As Bend does,
    kBendsLate,   // or as it does from the far end.
    kLinkOut,     // A link that leads there,
    kLinkIn,      // or from there.
  };
  struct Arc {
    Corner to = 0;
    Kind kind = Kind::kBendsEarly;
    grid::Cost cost = 0;

    bool is_link() const { return kind >= Kind::kLinkOut; }
  };

  // Nothing if it runs out of allowance. The board's weights must be uniform.
  static std::optional<CornerGraph> Build(const grid::Board& board, Allowance& allowance);

  std::vector<grid::Cell> cells;  // By corner, as are the arcs.
  std::vector<std::vector<Arc>> arcs;

  grid::Bitboard notches;
  CornerLists after;   // The corners that each cell jumps to.
  CornerLists before;  // The corners that jump to each cell.
};

}  // namespace keiro::presearch

#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "server/grid/board.h"
#include "server/search/linked_graph.h"
#include "server/search/move_graph.h"
#include "server/search/space.h"

namespace keiro::pursuit {

// Where one step leads on a board: any move that a path could make, or a link. Not thread-safe.
class Neighbours {
 public:
  // `board` must outlive it.
  explicit Neighbours(const grid::Board& board)
      : board_(board),
        space_(board.ways()),
        moves_(space_, move_scratch_),
        graph_(moves_, space_, link_scratch_) {}
  Neighbours(const Neighbours&) = delete;
  Neighbours& operator=(const Neighbours&) = delete;

  // Of an open position. They last until the next call.
  std::span<const search::Edge> Of(grid::Node node) { return graph_.Edges(node, node); }

  bool Leads(grid::Cell from, grid::Cell to) {
    const grid::Layout& layout = board_.layout();
    return board_.IsOpen(from) &&
           std::ranges::count(Of(layout.NodeOf(from)), layout.NodeOf(to), &search::Edge::to) > 0;
  }

 private:
  const grid::Board& board_;
  const search::Space space_;
  std::vector<search::Edge> move_scratch_;
  std::vector<search::Edge> link_scratch_;
  search::MoveGraph moves_;
  search::LinkedGraph<search::MoveGraph> graph_;
};

}  // namespace keiro::pursuit

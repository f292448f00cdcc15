#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "server/grid/board.h"
#include "server/search/graph.h"
#include "server/search/jump_board.h"

namespace keiro::search {

// Jump point search (Harabor and Grastien) as a Graph, for a board whose weights are uniform.
//
// Of the many equally short paths it follows only those that go diagonally as early as they can, or
// with 4 moves horizontally. Such a path leaves a straight line only at a jump point. An edge is a
// sweep along a diagonal (or a row) and then one straight line, so the cells where a sweep branches
// are never nodes.
class JumpGraph {
 public:
  // Its edges lead to `goal` too. `scratch` holds them, and is grown if need be. A sweep pauses at
  // a node of its own after `longest_sweep` steps, so that a search need not go on with one that
  // leads the wrong way.
  JumpGraph(const grid::Board& board, const JumpBoard& jumps, grid::Cell goal,
            std::vector<Edge>& scratch, int longest_sweep = grid::kMaxSide);

  // The same with a few goals.
  static constexpr size_t kMostGoals = 16;
  JumpGraph(const grid::Board& board, const JumpBoard& jumps, std::span<const Node> goals,
            std::vector<Edge>& scratch, int longest_sweep);

  size_t nodes() const { return board_.layout().nodes(); }
  std::span<const Edge> Edges(Node node, Node parent);

 private:
  template <grid::StepRule kRule>
  class Expansion;

  // The edges, at their lengths.
  std::span<Edge> Jumps(Node node, Node parent);

  const grid::Board& board_;
  const JumpBoard& jumps_;
  absl::InlinedVector<grid::Cell, kMostGoals> goals_;
  int longest_sweep_;
  Edge* edges_;
};

}  // namespace keiro::search

// Graphs whose edges are single steps.

#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>

#include "server/grid/bitboard.h"
#include "server/grid/board.h"
#include "server/grid/steps.h"
#include "server/search/graph.h"

namespace keiro::search {

// The legal steps among a set of open cells. Each costs its length.
class StepGraph {
 public:
  StepGraph(const grid::Bitboard& open, grid::StepRule rule) : open_(open), rule_(rule) {
    for (int direction = 0; direction < 8; ++direction) {
      offsets_[direction] = open.layout().OffsetOf(grid::kSteps[direction]);
      costs_[direction] = grid::StepLength(direction);
    }
  }

  size_t nodes() const { return open_.layout().nodes(); }

  std::span<Edge> Edges(Node node, Node /*parent*/) {
    size_t count = 0;
    for (grid::Directions steps = LegalSteps(rule_, open_.Around(node)); steps != 0;
         steps &= steps - 1) {
      const int direction = std::countr_zero(steps);
      edges_[count++] = {node + offsets_[direction], costs_[direction]};
    }
    return {edges_.data(), count};
  }

 private:
  const grid::Bitboard& open_;
  grid::StepRule rule_;
  std::array<int, 8> offsets_ = {};
  std::array<Cost, 8> costs_ = {};
  std::array<Edge, 8> edges_;
};

// The legal steps on a board, each at its length times the weight of the cell entered.
class WeightedStepGraph {
 public:
  explicit WeightedStepGraph(const grid::Board& board)
      : board_(board), steps_(board.open(), board.rule()) {}

  size_t nodes() const { return steps_.nodes(); }

  std::span<const Edge> Edges(Node node, Node parent) {
    const std::span<Edge> edges = steps_.Edges(node, parent);
    for (Edge& edge : edges) edge.cost *= board_.weight(edge.to);
    return edges;
  }

 private:
  const grid::Board& board_;
  StepGraph steps_;
};

}  // namespace keiro::search

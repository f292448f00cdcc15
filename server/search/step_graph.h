#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>

#include "server/grid/bitboard.h"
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

}  // namespace keiro::search

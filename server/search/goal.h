#pragma once

#include "server/grid/board.h"
#include "server/search/graph.h"

namespace keiro::search {

// One cell as a Target, bounded by the cost of getting there across an empty map.
class Goal {
 public:
  Goal(const grid::Board& board, grid::Cell cell)
      : layout_(board.layout()),
        rule_(board.rule()),
        least_weight_(board.weights().least()),
        cell_(cell),
        node_(layout_.NodeOf(cell)) {}

  Node node() const { return node_; }

  bool IsGoal(Node node) const { return node == node_; }
  Cost Bound(Node node) const {
    return least_weight_ * grid::FreeLength(rule_, layout_.CellOf(node) - cell_);
  }
  void Prefetch(Node /*node*/) const {}

 private:
  grid::Layout layout_;
  grid::StepRule rule_;
  Cost least_weight_;
  grid::Cell cell_;
  Node node_;
};

}  // namespace keiro::search

#pragma once

#include <cstdint>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/grid/steps.h"

namespace keiro::grid {

// One version of a map as one profile sees it, laid out flat for searching.
//
// Building a board reads the whole map, so it is built once and then moved from version to version
// by their difference. Threads may share it between moves.
class Board {
 public:
  Board(Map map, const Profile& profile);

  // Shows another version of the same map, older or newer, and returns the cells that opened or
  // closed.
  std::vector<Node> MoveTo(const Map& map);

  const Map& map() const { return map_; }
  StepRule rule() const { return rule_; }
  const ReducedWeights& weights() const { return weights_; }
  const Layout& layout() const { return open_.layout(); }

  // The cells that can be stood on.
  const Bitboard& open() const { return open_; }

  // The same with `x` and `y` swapped, so that a column can be scanned as a row is.
  const Bitboard& transposed() const { return transposed_; }

  // False for a cell that is off the map.
  bool IsOpen(Cell cell) const {
    return layout().extent().Contains(cell) && open_.Has(layout().NodeOf(cell));
  }

  // Whether the step in `direction` from an open cell is legal.
  bool CanStep(Node node, int direction) const {
    if (direction % 2 == 0) return open_.Has(node + layout().OffsetOf(kSteps[direction]));
    return (LegalSteps(rule_, open_.Around(node)) & Only(direction)) != 0;
  }

  // How many times in a row `step` can be taken from an open cell, up to `most`.
  int Run(Cell from, Cell step, int most) const {
    if (step.y == 0) return open_.Run(layout().NodeOf(from), step.x, most);
    if (step.x == 0)
      return transposed_.Run(transposed_.layout().NodeOf({from.y, from.x}), step.y, most);
    return DiagonalRun(from, step, most);
  }

  // The weight of an open cell.
  Cost weight(Node node) const { return terrain_.empty() ? 1 : weights_[terrain_[node]]; }

 private:
  int DiagonalRun(Cell from, Cell step, int most) const;

  // Copies one tile from the map, whose open cells are `shown` so far. Returns which flipped.
  uint64_t CopyTile(Cell origin, uint64_t shown);

  Map map_;
  StepRule rule_;
  ReducedWeights weights_;
  Bitboard open_;
  Bitboard transposed_;
  std::vector<Terrain> terrain_;  // By node. Empty when the weights are uniform.
};

}  // namespace keiro::grid

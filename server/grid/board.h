#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/grid/bitboard.h"
#include "server/grid/footing.h"
#include "server/grid/map.h"
#include "server/grid/rules.h"
#include "server/grid/steps.h"
#include "server/grid/ways.h"

namespace keiro::grid {

// One version of a map under one set of rules, laid out flat for searching.
//
// Building a board reads the whole map, so it is built once and then moved from version to version
// by their difference. Threads may share it between moves.
class Board {
 public:
  // What a move changed.
  struct Moved {
    struct Regraded {
      Node node;
      Grade old_grade;
    };
    std::vector<Node> flipped;  // In the ways' room.
    std::vector<Regraded> regraded;
    std::vector<Node> relinked;  // The ends of links that came, went or changed.
  };

  Board(Map map, Rules rules);
  Board(const Map& map, const Profile& profile) : Board(map, Rules::Of(map, profile)) {}

  // Shows another version of the same map or of a fork, which must have the same rules.
  Moved MoveTo(const Map& map);

  const Map& map() const { return map_; }
  const Ways& ways() const { return ways_; }
  const Rules& rules() const { return ways_.rules(); }
  StepRule rule() const { return rules().step; }
  const ReducedWeights& weights() const { return rules().weights; }
  const Layout& layout() const { return ways_.layout(); }
  const Bitboard& open() const { return ways_.open(); }
  size_t bytes() const { return ways_.bytes() + transposed_.bytes(); }

  // False for a cell that is off the map.
  bool IsOpen(Cell cell) const {
    return layout().extent().Contains(cell) && open().Has(layout().NodeOf(cell));
  }

  // The rest is for Motion::kOnFloors.

  // The open cells with `x` and `y` swapped, so that a column can be scanned as a row is.
  const Bitboard& transposed() const { return transposed_; }
  // The same for the ends of links. Null unless the rules are linked.
  const Bitboard* transposed_link_ends() const {
    return transposed_link_ends_.has_value() ? &*transposed_link_ends_ : nullptr;
  }

  // Whether the step in `direction` from an open cell is legal.
  bool CanStep(Node node, int direction) const {
    if (direction % 2 == 0) return open().Has(node + layout().OffsetOf(kSteps[direction]));
    return (LegalSteps(rule(), open().Around(node)) & Only(direction)) != 0;
  }

  // How many times in a row `step` can be taken from an open cell, up to `most`.
  int Run(Cell from, Cell step, int most) const {
    if (step.y == 0) return open().Run(layout().NodeOf(from), step.x, most);
    if (step.x == 0)
      return transposed_.Run(transposed_.layout().NodeOf({from.y, from.x}), step.y, most);
    return DiagonalRun(from, step, most);
  }

 private:
  int DiagonalRun(Cell from, Cell step, int most) const;

  // Copies one tile from the map, whose footing is `shown` so far. Notes its changes, if asked to.
  void CopyTile(Cell origin, Footing shown, Moved* moved);
  void CopyGrades(Cell origin, uint64_t open, Moved* moved);
  void CopyLinks();

  Map map_;
  Ways ways_;
  Bitboard transposed_;
  std::optional<Bitboard> transposed_link_ends_;
};

}  // namespace keiro::grid

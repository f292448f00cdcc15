// The moves of a unit that flies among voxels: which are legal, and which a search need follow.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "server/grid/shape.h"
#include "server/grid/steps.h"
#include "server/search/space.h"

namespace keiro::search {

// A move is numbered by where it lands among the 27 voxels round its start, in the order of the
// map.
inline constexpr int kMoves = 27;
inline constexpr int kNoMove = kMoves / 2;
constexpr int MoveOf(grid::Voxel step) { return kNoMove + step.x + 3 * step.y + 9 * step.z; }
constexpr grid::Voxel StepOf(int move) { return {move % 3 - 1, move / 3 % 3 - 1, move / 9 - 1}; }

// A set of moves, or of the voxels that they land on.
using Moves = uint32_t;
inline constexpr Moves kAllAround = (Moves{1} << kMoves) - 1;

// The open voxels round an open one, on floor `z`, and itself.
inline Moves OpenAround(const Space& space, grid::Node node, int z) {
  const int up = space.ways.OffsetOf({0, 0, 1});
  const Moves below = z > 0 ? space.open.Nine(node - up) : 0;
  const Moves above = z + 1 < space.ways.shape().depth() ? space.open.Nine(node + up) : 0;
  return below | space.open.Nine(node) << 9 | above << 18;
}

// The rules of jump point search in three dimensions, worked out from their definition: after one
// move another is needless if the voxel that it lands on has a shorter way from where the first
// began, or one as short that ends with a straighter move. Immutable.
class FlightRules {
 public:
  static const FlightRules& Of(grid::StepRule rule);

  Moves Legal(Moves around) const {
    return around == kAllAround ? natural_[kNoMove] : Allowed(around);
  }

  // Voxels that make a move legal under any corner rule, if they are open.
  Moves BoxOf(int move) const { return boxes_[move]; }

  // The legal moves worth making after `arrival`, where every open voxel weighs the same.
  Moves Departures(int arrival, Moves around) const {
    return around == kAllAround ? natural_[arrival] : Needed(arrival, around);
  }
  // Those where nothing is blocked.
  Moves Natural(int arrival) const { return natural_[arrival]; }

 private:
  // A way that makes a move needless, and the voxels that it needs open.
  struct Bypass {
    Moves move;
    Moves needs;
  };

  explicit FlightRules(grid::StepRule rule);

  void FindBypasses(int arrival, int move);
  Moves Allowed(Moves around) const;
  Moves Needed(int arrival, Moves around) const;

  grid::StepRule rule_;
  std::array<std::vector<Bypass>, kMoves> bypasses_;  // By arrival.
  std::array<Moves, kMoves> natural_ = {};
  std::array<Moves, kMoves> boxes_ = {};
};

}  // namespace keiro::search

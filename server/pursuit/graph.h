#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/grid/cell.h"
#include "server/grid/random.h"
#include "server/pursuit/patch.h"

namespace keiro::pursuit {

using grid::Random;
using grid::Scramble;

// A cell of a graph. Junctions come first, and the inside of each corridor is numbered in a row.
using Spot = uint16_t;
// One step from a spot to the next. The last move that someone made says both where he is and which
// way he heads. A spot's own number is the move of one who is there and has no heading.
using Move = uint16_t;
inline constexpr uint16_t kNone = 0xFFFF;  // For either.

// What is known of a move. A *lane* is one way through a corridor, and its moves are numbered in a
// row, so going on for `n` steps is adding `n`.
struct Step {
  Spot to = kNone;
  Move back = kNone;          // The move that undoes it, if there is one.
  uint16_t lane = kNone;      // The opposite lane differs in the lowest bit. kNone with no heading.
  uint16_t corridor = kNone;  // That `to` is inside of. kNone on a junction.
  Spot ahead = kNone;         // The junctions on either side,
  Spot behind = kNone;
  uint8_t left = 0;  // and how far each is from `to`.
  uint8_t done = 0;
  int8_t along = 0;      // Whether the numbers of the spots rise or fall on the way.
  uint8_t straight = 0;  // How far it is to the next corner or junction.
};

// The moves that someone can choose from.
struct Ways {
  const Move* begin() const { return moves.data(); }
  const Move* end() const { return moves.data() + size; }
  // `size` if it is not among them.
  int IndexOf(Move move) const {
    return static_cast<int>(std::find(begin(), end(), move) - begin());
  }

  Move at;      // His last.
  Move onward;  // The one that goes on along his lane. kNone at its end.
  int size;
  std::array<Move, kMostExits> moves;
};

// A patch as junctions and the corridors between them. Immutable.
//
// A junction is any cell but one with exactly two neighbours, both ways. So in a room every cell is
// one, and a corridor may have no inside.
class Graph {
 public:
  static constexpr int kLongestLane = 56;  // A longer corridor is split by a junction.

  // Those of `stops` that are in the patch become its first junctions, whatever their shape.
  Graph(Patch patch, std::span<const grid::Cell> stops);

  const Patch& patch() const { return patch_; }
  Spot spots() const { return static_cast<Spot>(indexes_.size()); }
  int stops() const { return stops_; }
  int junctions() const { return junctions_; }
  // Each lane's first move. kNone for the opposite of one that is one-way.
  std::span<const Move> lanes() const { return lanes_; }
  // The mean length of a lane: 1 in a room, and about 20 in the contest's mazes.
  int scale() const { return scale_; }

  Spot Find(grid::Cell cell) const;  // kNone if it is not in the patch.
  grid::Cell CellOf(Spot spot) const { return patch_.cells[indexes_[spot]]; }
  bool IsInner(Spot spot) const { return indexes_[spot] < patch_.inner; }
  bool IsCore(Spot spot) const { return indexes_[spot] < patch_.core; }

  const Step& operator[](Move move) const { return steps_[move]; }
  bool HasHeading(Move move) const { return steps_[move].lane != kNone; }
  Spot Origin(Move move) const { return origins_[move]; }
  // As a single step. A link is taken to lead round the back of the map.
  grid::Cell Heading(Move move) const;
  Move Onward(Move move) const {
    return steps_[move].left > 0 && HasHeading(move) ? static_cast<Move>(move + 1) : kNone;
  }
  // The last of its lane.
  Move LaneEnd(Move move) const { return static_cast<Move>(move + steps_[move].left); }

  std::span<const Move> Exits(Spot spot) const {
    return {exits_.data() + exits_of_[spot].first, exits_of_[spot].second};
  }
  Move Between(Spot from, Spot to) const;  // kNone if they are not neighbours.
  // Without `turning_back`, the way back is one only if there is no other.
  Ways WaysOn(Move at, bool turning_back) const;

 private:
  std::vector<bool> MarkJunctions(std::span<const uint16_t> stops) const;
  Spot Number(uint16_t index);
  Move& MoveOf(uint16_t from, uint16_t to);  // These two take indexes in the patch.
  void AddLane(std::span<const uint16_t> cells, int along);
  void FinishSteps();

  Patch patch_;
  int stops_ = 0;
  int junctions_ = 0;
  int scale_ = 1;
  std::vector<uint16_t> indexes_;  // In the patch, by spot.
  std::vector<Spot> spots_;        // By index in the patch.
  absl::flat_hash_map<std::pair<int, int>, uint16_t> indexes_by_cell_;
  std::vector<Step> steps_;
  std::vector<Spot> origins_;
  std::vector<Move> lanes_;
  std::vector<Move> exits_;                              // In the order of the patch's.
  std::vector<std::pair<uint16_t, uint16_t>> exits_of_;  // The first and how many, by spot.
};

inline Ways Graph::WaysOn(Move at, bool turning_back) const {
  Ways ways;  // Clearing its moves would take longer than all the rest.
  ways.at = at;
  ways.onward = Onward(at);
  ways.size = 0;
  const std::span<const Move> exits = Exits(steps_[at].to);
  const Move banned = turning_back || exits.size() == 1 ? kNone : steps_[at].back;
  for (const Move exit : exits) {
    ways.moves[ways.size] = exit;
    ways.size += static_cast<int>(exit != banned);
  }
  return ways;
}

}  // namespace keiro::pursuit

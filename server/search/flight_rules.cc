#include "server/search/flight_rules.h"

#include <algorithm>
#include <utility>

namespace keiro::search {
namespace {

using grid::StepRule;
using grid::Voxel;

constexpr int AxesOf(Voxel step) { return Abs(step).x + Abs(step).y + Abs(step).z; }

constexpr Moves MovesAlong(int axes) {
  Moves moves = 0;
  for (int move = 0; move < kMoves; ++move)
    moves |= static_cast<Moves>(AxesOf(StepOf(move)) == axes) << move;
  return moves;
}

// The moves that lead `sign` along the axis whose voxels are `stride` bits apart.
constexpr Moves Side(int stride, int sign) {
  Moves moves = 0;
  for (int move = 0; move < kMoves; ++move)
    moves |= static_cast<Moves>(move / stride % 3 - 1 == sign) << move;
  return moves;
}

// The moves that go along that axis, and would be among `moves` if they did not.
template <int kStride>
Moves Tilted(Moves moves) {
  constexpr Moves kLevel = Side(kStride, 0);
  return (moves & kLevel) << kStride | (moves & kLevel) >> kStride;
}

Moves Spanned(Voxel a, Voxel b) {
  Moves voxels = 0;
  grid::Box{Min(a, b), Max(a, b)}.ForEach(
      [&](Voxel voxel) { voxels |= Moves{1} << MoveOf(voxel); });
  return voxels;
}

grid::Cost MoveLength(Voxel step) {
  return std::array{grid::Cost{0}, grid::kStraight, grid::kDiagonal,
                    grid::kSpaceDiagonal}[AxesOf(step)];
}

// Of two ways that are as short, the one whose last move has the lower rank is followed.
std::pair<int, int> RankOf(Voxel step) { return {AxesOf(step), MoveOf(Abs(step))}; }

}  // namespace

const FlightRules& FlightRules::Of(StepRule rule) {
  static const std::array rules = {
      FlightRules(StepRule::kStraightOnly), FlightRules(StepRule::kBothSidesOpen),
      FlightRules(StepRule::kOneSideOpen), FlightRules(StepRule::kAnySides)};
  return rules[static_cast<int>(rule)];
}

FlightRules::FlightRules(StepRule rule) : rule_(rule) {
  for (int arrival = 0; arrival < kMoves; ++arrival) {
    for (int move = 0; move < kMoves && arrival != kNoMove; ++move) FindBypasses(arrival, move);
    natural_[arrival] = Needed(arrival, kAllAround);
    // No voxels make a move legal that the rule does not have.
    boxes_[arrival] =
        (Allowed(kAllAround) >> arrival & 1) != 0 ? Spanned({}, StepOf(arrival)) : ~Moves{0};
  }
}

// A move whose whole box is open is legal under every corner rule, so only such ways count.
void FlightRules::FindBypasses(int arrival, int move) {
  const Voxel from = StepOf(arrival) * -1;
  const Voxel to = StepOf(move);
  const auto is_move = [&](Voxel step) {
    return StepCount(step) <= 1 && (rule_ != StepRule::kStraightOnly || AxesOf(step) <= 1);
  };
  std::vector<Moves> ways;
  for (int middle = 0; middle < kMoves; ++middle) {
    const Voxel via = StepOf(middle);
    if (!is_move(via - from) || !is_move(to - via) || (via == to && from != to)) continue;
    if (std::pair(MoveLength(via - from) + MoveLength(to - via), RankOf(to - via)) <
        std::pair(MoveLength(from) + MoveLength(to), RankOf(to))) {
      ways.push_back(Spanned(from, via) | Spanned(via, to));
    }
  }
  // What the two moves themselves need is open whenever the question arises.
  const Moves known = rule_ == StepRule::kBothSidesOpen ? Spanned(from, {}) | Spanned({}, to) : 0;
  for (Moves& needs : ways) needs &= ~known;
  std::ranges::sort(ways);
  for (auto way = ways.begin(); way != ways.end(); ++way) {
    const auto needs_less = [&](Moves other) { return (other & ~*way) == 0; };
    if (std::none_of(ways.begin(), way, needs_less))
      bypasses_[arrival].push_back({Moves{1} << move, *way});
  }
}

Moves FlightRules::Allowed(Moves around) const {
  constexpr std::array kByAxes = {MovesAlong(1), MovesAlong(2), MovesAlong(3)};
  constexpr std::array kLevel = {Side(1, 0), Side(3, 0), Side(9, 0)};
  if (rule_ == StepRule::kAnySides) return around & ~(Moves{1} << kNoMove);

  // A diagonal move needs all, or one, of the moves that leave out one of its axes.
  Moves legal = around & kByAxes[0];
  for (int axes = 1; axes < 3 && rule_ != StepRule::kStraightOnly; ++axes) {
    const Moves x = Tilted<1>(legal);
    const Moves y = Tilted<3>(legal);
    const Moves z = Tilted<9>(legal);
    const Moves sides = rule_ == StepRule::kOneSideOpen
                            ? x | y | z
                            : (x | kLevel[0]) & (y | kLevel[1]) & (z | kLevel[2]);
    legal |= around & kByAxes[axes] & sides;
  }
  return legal;
}

Moves FlightRules::Needed(int arrival, Moves around) const {
  Moves needless = 0;
  for (const auto [move, needs] : bypasses_[arrival]) needless |= (needs & ~around) == 0 ? move : 0;
  return Allowed(around) & ~needless;
}

}  // namespace keiro::search

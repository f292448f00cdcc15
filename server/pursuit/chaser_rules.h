// Ways for one chaser to choose a move with no search. Each takes its ways, of which there must be
// some.

#pragma once

#include "server/grid/random.h"
#include "server/pursuit/game.h"

namespace keiro::pursuit {

inline Move AnyOf(const Ways& ways, Random& random) { return ways.moves[random.Below(ways.size)]; }

// The first of `ways` that has the least `cost(move)`.
template <typename Cost>
Move Cheapest(const Ways& ways, Cost cost) {
  Move best = ways.moves[0];
  auto least = cost(best);
  for (int i = 1; i < ways.size; ++i) {
    const auto next = cost(ways.moves[i]);
    best = next < least ? ways.moves[i] : best;
    least = std::min(least, next);
  }
  return best;
}

// The first of a shortest legal path to `goal`.
inline Move Towards(const Game& game, Spot goal, const Ways& ways) {
  const Field field = game.To(goal);
  return Cheapest(ways, [&](Move move) { return field.Onward(game[move]); });
}

// The published method's rule: it heads for the junction ahead of the target.
inline Move HeadOff(const Game& game, const State& state, const Ways& ways) {
  return Towards(game, game[state.target.at].ahead, ways);
}

// The rule of the `rules` team. It takes the way that leaves the target the least territory, given
// the ground that the other chasers already cover. So one that follows another turns off to cut the
// target's way, and two close in from opposite sides. It keeps away while it can be eaten, and from
// a target that is about to take a power pill.
Move CutOff(const Game& game, const State& state, int chaser, const Ways& ways);

}  // namespace keiro::pursuit

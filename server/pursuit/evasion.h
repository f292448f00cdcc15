// How the target plays in Keiro's rollouts: well enough that only a real trap catches it, and in
// well under a microsecond.

#pragma once

#include "server/grid/random.h"
#include "server/pursuit/game.h"

namespace keiro::pursuit {

// What sways it. Each worth is in steps of lead at one beacon.
struct Temper {
  int pill = 0;       // For each of the first few in a lane.
  int refuge = 0;     // For a power pill in its territory.
  int whim = 0;       // The most that chance adds.
  bool rash = false;  // It heeds the chasers only once one is near.
};

// Its choice among `ways`, of which there must be some. Of the lanes that it can get through, it
// takes the one with the most territory, pills and prey. `hint`, which may be kNone, is one that it
// is thought to like.
Move Evade(const Game& game, const State& state, const Ways& ways, const Temper& temper, Move hint,
           Random& random);

// Inside a corridor: its next move, or the one back if that has become the safer.
Move GoOnOrTurnBack(const Game& game, const State& state, const Temper& temper);

}  // namespace keiro::pursuit

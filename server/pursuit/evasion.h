// How the target plays in Keiro's rollouts: well enough that only a real trap catches it, and in
// well under a microsecond.

#pragma once

#include "server/pursuit/game.h"
#include "server/pursuit/random.h"

namespace keiro::pursuit {

// Its choice among `ways`, of which there must be some. Of the lanes that it can get through, it
// takes the one with the most territory, pills and prey, give or take some chance. `hint`, which
// may be kNone, is one that it is thought to like.
Move Evade(const Game& game, const State& state, const Ways& ways, Move hint, Random& random);

// Inside a corridor: its next move, or the one back if that has become the safer.
Move GoOnOrTurnBack(const Game& game, const State& state);

}  // namespace keiro::pursuit

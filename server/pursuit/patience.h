#pragma once

#include "server/pursuit/game.h"

namespace keiro::pursuit {

// Ends a stand-off. The teams plan against a target that runs, so they may surround one that stays
// where it is, and wait for ever for it to move.
class Patience {
 public:
  // Call it once a tick, after the team has decided. While the target keeps to one place, it sends
  // the nearest chaser that is not frightened straight at it.
  void Press(const Game& game, State& state);

 private:
  grid::Cell place_;
  int ticks_ = 0;  // For which the target has been near it.
};

}  // namespace keiro::pursuit

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "server/pursuit/game.h"
#include "server/pursuit/pill_finder.h"

namespace keiro::pursuit {

// Looks down every path of the target's that no chaser can cut, whatever the chasers do. It holds
// only scratch memory. Not thread-safe.
class SafePaths {
 public:
  // What lies beyond one move.
  struct Prospect {
    float room = 0;  // For running. It grows no further once there is plenty.
    float gain = 0;  // The points of the best path, the sooner the more.
  };

  // For each of the target's `ways`.
  std::array<Prospect, kMostExits> Survey(const Game& game, State state, const Ways& ways);

 private:
  struct Arrival {
    friend bool operator<(const Arrival& a, const Arrival& b) { return a.ticks > b.ticks; }

    int ticks;
    Move by;
    float gain;
  };

  Prospect Explore(const Game& game, const State& state, Move first);

  std::vector<int> threats_;  // By junction. Negative until it is needed.
  std::vector<bool> reached_;
  std::vector<Arrival> queue_;  // A heap, the soonest on top.
  PillFinder pill_finder_;
};

}  // namespace keiro::pursuit

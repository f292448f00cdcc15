// What the two tree searches' rollouts have in common.

#pragma once

#include <span>

#include "server/grid/random.h"
#include "server/pursuit/game.h"
#include "server/pursuit/predictor.h"
#include "server/pursuit/tree.h"

namespace keiro::pursuit {

// What a rollout is played with. It owns nothing.
struct Rollout {
  // Gives each chaser in play that has no next move one. Where it has a choice, that is its tree's,
  // and past a leaf `rule(chaser, ways)`.
  template <typename Rule>
  void SteerChasers(State& state, uint16_t situation, Rule rule) const {
    for (int i = 0; i < game.chasers(); ++i) {
      Mover& chaser = state.chasers[i];
      if (chaser.next != kNone || chaser.away > 0) continue;
      const Ways ways = game.WaysOf(chaser);
      if (ways.size == 1) chaser.next = ways.moves[0];
      if (ways.size <= 1) continue;
      const auto by_rule = [&] { return rule(i, ways); };
      chaser.next = trees.empty() ? by_rule() : trees[i].Choose(ways, situation, by_rule);
    }
  }

  const Game& game;
  Random& random;
  std::span<Tree> trees = {};      // One for each chaser, or none.
  Predictor* predictor = nullptr;  // Null for none.
  Tree* targets_tree = nullptr;    // The same.
};

}  // namespace keiro::pursuit

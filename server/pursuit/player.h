#pragma once

#include <array>
#include <cstdint>

#include "server/grid/random.h"
#include "server/pursuit/game.h"
#include "server/pursuit/pill_finder.h"
#include "server/pursuit/safe_paths.h"
#include "server/pursuit/tree.h"

namespace keiro::pursuit {

// The API's Player says how each plays.
enum class Skill { kSimple, kLookahead, kSearch };

// Plays the target in the arena. It knows nothing of how the chasers choose. Not thread-safe.
class Player {
 public:
  Player(Skill skill, uint64_t seed);

  // The target's next move. kNone if it has none.
  Move Choose(const Game& game, const State& state);

 private:
  using Worths = std::array<float, kMostExits>;  // Of each way, in points.

  Move BySimpleRule(const Game& game, const State& state, const Ways& ways);
  Move ByLookahead(const Game& game, const State& state, const Ways& ways);
  Move BySearch(const Game& game, const State& state, const Ways& ways, const Worths& worths);

  Skill skill_;
  Random random_;
  PillFinder pill_finder_;
  SafePaths safe_paths_;
  Tree tree_;
  State scratch_;
};

}  // namespace keiro::pursuit

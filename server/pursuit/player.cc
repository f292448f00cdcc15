#include "server/pursuit/player.h"

#include <algorithm>
#include <bit>

#include "server/pursuit/chaser_rules.h"
#include "server/pursuit/keen_rollout.h"

namespace keiro::pursuit {
namespace {

constexpr int kAlarmSteps = 20;  // A simple player runs from a chaser this near.

// In points:
constexpr float kSteadiness = 5;          // What turning back must gain.
constexpr float kPointsOfAReward = 1000;  // For weighing a rollout against the lookahead.

constexpr int kPlayersRollouts = 100;
constexpr int kThinkEvery = 4;  // Ticks, inside a corridor.
constexpr float kPlayersExploration = 0.3F;
constexpr float kPlayersRipeness = 8;

}  // namespace

Player::Player(Skill skill, uint64_t seed)
    : skill_(skill),
      random_(seed),
      tree_({.exploration = kPlayersExploration, .ripeness = kPlayersRipeness}) {}

Move Player::Choose(const Game& game, const State& state) {
  const Ways ways = game.TargetsWays(state);
  if (ways.size == 0) return kNone;
  if (skill_ == Skill::kSimple) return BySimpleRule(game, state, ways);
  return ByLookahead(game, state, ways);
}

Move Player::BySimpleRule(const Game& game, const State& state, const Ways& ways) {
  // From where a step leads to the nearest chaser in play that is frightened, or that is not.
  const auto steps_to_chaser = [&](Move move, bool frightened) {
    const Field field = game.To(game[move].to);
    int least = kFar;
    for (int i = 0; i < game.chasers(); ++i) {
      const Mover& chaser = state.chasers[i];
      if (chaser.away == 0 && (chaser.frightened > 0) == frightened)
        least = std::min(least, field.From(game[chaser.at]));
    }
    return least;
  };
  const auto best = [&](auto cost) {
    return Cheapest(ways, [&](Move move) { return 16 * cost(move) + random_.Below(16); });
  };
  if (steps_to_chaser(ways.at, false) < kAlarmSteps || state.pills_left == 0)
    return best([&](Move move) { return -steps_to_chaser(move, false); });
  if (steps_to_chaser(ways.at, true) < kFar)
    return best([&](Move move) { return steps_to_chaser(move, true); });

  const PillFinder::Nearest pill = pill_finder_.Find(game, state, ways, kFar);
  return best([&](Move move) {
    int least = pill.IsLedToBy(ways.IndexOf(move)) ? pill.steps - 1 : kFar;
    for (uint32_t left = state.power_pills; left != 0; left &= left - 1)
      least = std::min(least, game.To(static_cast<Spot>(std::countr_zero(left))).From(game[move]));
    return least;
  });
}

Move Player::ByLookahead(const Game& game, const State& state, const Ways& ways) {
  const auto prospects = safe_paths_.Survey(game, state, ways);
  Worths worths = {};
  for (int way = 0; way < ways.size; ++way) {
    const float whim = static_cast<float>(random_.Below(100)) / 100;
    worths[way] = prospects[way].room + prospects[way].gain + whim -
                  (ways.moves[way] == game[ways.at].back ? kSteadiness : 0);
  }
  const Move best = Cheapest(ways, [&](Move move) { return -worths[ways.IndexOf(move)]; });
  if (skill_ == Skill::kLookahead || (best == ways.onward && state.tick % kThinkEvery != 0))
    return best;

  Ways sound = ways;
  sound.size = 0;
  for (int way = 0; way < ways.size; ++way) {
    if (prospects[way].room <= 0) continue;
    worths[sound.size] = worths[way];
    sound.moves[sound.size++] = ways.moves[way];
  }
  return sound.size > 1 ? BySearch(game, state, sound, worths) : best;
}

Move Player::BySearch(const Game& game, const State& state, const Ways& ways,
                      const Worths& worths) {
  // Each search has a tree of its own, since the last one's rewards held other worths.
  tree_.Restart();
  tree_.BeginSearch();
  const Rollout rollout = {.game = game, .random = random_, .targets_tree = &tree_};
  for (int i = 0; i < kPlayersRollouts; ++i) {
    scratch_ = state;
    tree_.BeginRollout(Tree::Role::kLearn);
    const Move move = tree_.Choose(ways, 1, [&] { return ways.moves[0]; });
    scratch_.target.next = move;
    tree_.Reward(PlayKeenAsTarget(rollout, scratch_) +
                 worths[ways.IndexOf(move)] / kPointsOfAReward);
  }
  return tree_.Best(ways, 1);
}

}  // namespace keiro::pursuit

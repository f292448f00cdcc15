#include "server/pursuit/player.h"

#include <algorithm>
#include <bit>

#include "server/pursuit/chaser_rules.h"
#include "server/pursuit/keen_rollout.h"
#include "server/search/interrupt.h"

namespace keiro::pursuit {
namespace {

constexpr int kAlarmSteps = 20;       // A simple player runs from a chaser this near.
constexpr float kSteadiness = 5;      // What turning back must gain.
constexpr int kPlayersRollouts = 60;  // For each move that it thinks about.
constexpr int kThinkEvery = 4;
constexpr float kRoomSlack = 100;
constexpr float kSearchWeight = 500;
constexpr float kGainWeight = 0.5F;

}  // namespace

Player::Player(Skill skill, uint64_t seed) : skill_(skill), random_(seed), tree_(KeenStyle()) {}

void Player::ChangeGround() { tree_ = Tree(KeenStyle()); }

Move Player::Choose(const Game& game, const State& state) {
  const Ways ways = game.TargetsWays(state);
  if (ways.size == 0) return kNone;
  if (skill_ == Skill::kSimple) return BySimpleRule(game, state, ways);
  return skill_ == Skill::kLookahead ? ByLookahead(game, state, ways) : BySearch(game, state, ways);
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
    const auto way = static_cast<int>(std::ranges::find(ways, move) - ways.begin());
    int least = pill.IsLedToBy(way) ? pill.steps - 1 : kFar;
    for (uint32_t left = state.power_pills; left != 0; left &= left - 1)
      least = std::min(least, game.To(static_cast<Spot>(std::countr_zero(left))).From(game[move]));
    return least;
  });
}

Move Player::ByLookahead(const Game& game, const State& state, const Ways& ways) {
  const auto prospects = safe_paths_.Survey(game, state, ways);
  const SafePaths::Prospect* prospect = prospects.data();
  return Cheapest(ways, [&](Move move) {
    const float worth =
        prospect->room + prospect->gain + static_cast<float>(random_.Below(100)) / 100;
    ++prospect;
    return (move == game[ways.at].back ? kSteadiness : 0) - worth;
  });
}

Move Player::BySearch(const Game& game, const State& state, const Ways& ways) {
  const Move advice = ByLookahead(game, state, ways);
  if (advice == ways.onward && state.tick % kThinkEvery != 0) return advice;
  const auto prospects = safe_paths_.Survey(game, state, ways);
  float most_room = -kFar;
  for (int way = 0; way < ways.size; ++way) most_room = std::max(most_room, prospects[way].room);
  const Rollout rollout = {.game = game, .random = random_, .targets_tree = &tree_};
  const SafePaths::Prospect* next = prospects.data();
  int candidates = 0;
  for (int way = 0; way < ways.size; ++way)
    candidates += prospects[way].room >= most_room - kRoomSlack && prospects[way].room > 0;
  if (candidates <= 1) return advice;
  return Cheapest(ways, [&](Move move) {
    const SafePaths::Prospect prospect = *next++;
    if (prospect.room < most_room - kRoomSlack || prospect.room <= 0)
      return static_cast<float>(kFar);
    tree_.Commit(ways, 1, kNone - 1);
    tree_.BeginSearch();
    float rewards = 0;
    for (int i = 0; i < kPlayersRollouts; ++i) {
      scratch_ = state;
      scratch_.target.next = move;
      tree_.BeginRollout(Tree::Role::kLearn);
      const float reward = PlayKeenAsTarget(rollout, scratch_);
      tree_.Reward(reward);
      rewards += reward;
    }
    return (move == game[ways.at].back ? kSteadiness : 0) -
           kGainWeight * (prospect.room + prospect.gain) -
           kSearchWeight * rewards / static_cast<float>(kPlayersRollouts);
  });
}

}  // namespace keiro::pursuit

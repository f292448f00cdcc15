#include "server/pursuit/keen_rollout.h"

#include <algorithm>
#include <bit>

#include "server/pursuit/chaser_rules.h"
#include "server/pursuit/evasion.h"
#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

constexpr int kKeenTicks = 12;
constexpr int kKeenLanes = 4;
constexpr int kHintedJunctions = 1;
constexpr int kStrayPercent = 5;
constexpr int kConditioned = 1;
constexpr float kPointsOfALife = 1000;
constexpr float kPointsOfAPowerPill = 400;
constexpr float kLateness = 0.3F;
constexpr float kTerritoryOfALife = 1500;
constexpr float kKeenExploration = 0.3F;
constexpr float kKeenFavour = 0.5F;
constexpr float kKeenRipeness = 8;
constexpr float kKeenKeep = 0.2F;
constexpr float kRiskReach = 0.7F;
constexpr float kClearing = 0.3F;

constexpr int kOwnLanes = 4;
constexpr int kOwnStrayPercent = 15;
constexpr float kOwnPointsOfALife = 1500;
constexpr float kOwnPointsOfAPowerPill = 400;
constexpr float kOwnTerritoryOfALife = 3000;

struct Stakes {
  int lanes;
  float points_of_a_life;
  float points_of_a_power_pill;
  float territory_of_a_life;
};

// About what the target will yet get for the chasers that are frightened.
float PointsAtRisk(const Game& game, const State& state) {
  const Field to_target = game.ToTarget(state);
  float meals = 0;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    if (chaser.frightened == 0) continue;
    const auto steps = static_cast<float>(to_target.From(game[chaser.at]));
    meals += std::max(0.0F, 1 - steps / (kRiskReach * static_cast<float>(chaser.frightened)));
  }
  return static_cast<float>(BountyAfter(state.meals)) * meals * (1 + meals) / 2;
}

template <typename Rule>
float PlayKeenly(const Rollout& rollout, const Stakes& stakes, State& state, Rule chasers_rule) {
  const Game& game = rollout.game;
  const int first_score = state.score;
  const uint32_t first_power_pills = state.power_pills;
  const int limit = kKeenTicks + stakes.lanes * game.graph().scale();
  const int end = state.tick + limit;
  int hints = rollout.predictor == nullptr ? 0 : kHintedJunctions;
  Outcome outcome = Outcome::kGoesOn;
  while (outcome == Outcome::kGoesOn && state.tick < end) {
    rollout.SteerChasers(state, KeenSituation(game, state), chasers_rule);
    if (state.target.next != kNone) {
      state.target.next = GoOnOrTurnBack(game, state);
    } else if (const Ways ways = game.TargetsWays(state); ways.size > 0) {
      const bool hinted = ways.onward == kNone && hints-- > 0;
      const auto evade = [&] {
        return Evade(game, state, ways, hinted ? rollout.predictor->Recall(game, state) : kNone,
                     rollout.random);
      };
      state.target.next =
          rollout.targets_tree == nullptr ? evade() : rollout.targets_tree->Choose(ways, 0, evade);
    }
    outcome = game.Advance(state, end - state.tick);
  }

  const auto spent = static_cast<float>(std::popcount(first_power_pills ^ state.power_pills));
  const float points =
      static_cast<float>(state.score - first_score) - spent * stakes.points_of_a_power_pill;
  if (outcome == Outcome::kCaught) {
    const float lateness = 1 - static_cast<float>(end - state.tick) / static_cast<float>(limit);
    return 1 - kLateness * lateness - points / stakes.points_of_a_life;
  }
  if (outcome == Outcome::kCleared) return -kClearing - points / stakes.points_of_a_life;
  const int territory =
      game.beacons().From(game[state.target.at].to).LeadOver(ArrivalsOfChasers(game, state), 0, 15);
  return -(points + PointsAtRisk(game, state)) / stakes.points_of_a_life -
         static_cast<float>(territory) / stakes.territory_of_a_life;
}

}  // namespace

Tree::Style KeenStyle() {
  return {.exploration = kKeenExploration,
          .favour = kKeenFavour,
          .ripeness = kKeenRipeness,
          .keep = kKeenKeep,
          .by_visits = true};
}

uint16_t KeenSituation(const Game& game, const State& state) {
  return kConditioned ? game[state.target.at].lane : 0;
}

float PlayKeen(const Rollout& rollout, State& state) {
  const Stakes stakes = {kKeenLanes, kPointsOfALife, kPointsOfAPowerPill, kTerritoryOfALife};
  return PlayKeenly(rollout, stakes, state, [&](int chaser, const Ways& ways) {
    return rollout.random.Percent(kStrayPercent) ? AnyOf(ways, rollout.random)
                                                 : CutOff(rollout.game, state, chaser, ways);
  });
}

float PlayKeenAsTarget(const Rollout& rollout, State& state) {
  const Game& game = rollout.game;
  const Stakes stakes = {kOwnLanes, kOwnPointsOfALife, kOwnPointsOfAPowerPill,
                         kOwnTerritoryOfALife};
  return -PlayKeenly(rollout, stakes, state, [&](int chaser, const Ways& ways) {
    if (rollout.random.Percent(kOwnStrayPercent)) return AnyOf(ways, rollout.random);
    const Step& target = game[state.target.at];
    if (state.chasers[chaser].frightened == 0)
      return Towards(game, rollout.random.Percent(50) ? target.to : target.ahead, ways);
    const Field to_target = game.ToTarget(state);
    return Cheapest(ways, [&](Move move) { return -to_target.From(game[move]); });
  });
}

}  // namespace keiro::pursuit

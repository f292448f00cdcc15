#include "server/pursuit/keen_rollout.h"

#include <algorithm>
#include <bit>

#include "server/pursuit/chaser_rules.h"
#include "server/pursuit/evasion.h"
#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

// The numbers here were fitted in games against the arena's players, in part by an evolution
// strategy.

// How far one side looks, and what it takes things to be worth.
struct Stakes {
  int lanes;  // Mean lanes, for as long as a rollout lasts.
  float points_of_a_life;
  float points_of_a_power_pill;  // While it is still to be eaten.
  float territory_of_a_life;
  Temper temper;
};

constexpr Stakes kChasersStakes = {.lanes = 8,
                                   .points_of_a_life = 600,
                                   .points_of_a_power_pill = 400,
                                   .territory_of_a_life = 950,
                                   .temper = {.pill = 14, .refuge = 14, .whim = 66}};
constexpr Stakes kTargetsStakes = {.lanes = 6,
                                   .points_of_a_life = 2500,
                                   .points_of_a_power_pill = 400,
                                   .territory_of_a_life = 3000,
                                   .temper = {.pill = 5, .refuge = 30, .whim = 20}};

constexpr int kExtraTicks = 6;       // Which count in rooms, where a lane is one step.
constexpr int kHintedJunctions = 2;  // The first ones, at which the prediction is heard.
// A target that is less predictable than this is better taken to play well.
constexpr float kTrusted = 0.85F;
constexpr int kAmpleLeadAtEnd = 15;
constexpr float kLateness = 0.3F;   // What a catch at the very end loses,
constexpr float kClearing = 0.3F;   // and what a cleared level costs.
constexpr float kRiskReach = 0.8F;  // Of its frightened ticks: further off, a chaser is safe.
constexpr float kPardonedRashness = 0.05F;
constexpr float kPercentPerRashness = 500;  // Of rollouts in which the target is rash.
constexpr int kStrayPercent = 15;           // Of the chasers' moves, as the target sees them.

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
  const int limit = kExtraTicks + stakes.lanes * game.graph().scale();
  const int end = state.tick + limit;
  const bool trusts = rollout.predictor != nullptr && rollout.predictor->reliability() >= kTrusted;
  int hints = trusts ? kHintedJunctions : 0;
  Outcome outcome = Outcome::kGoesOn;
  while (outcome == Outcome::kGoesOn && state.tick < end) {
    rollout.SteerChasers(state, KeenSituation(game, state), chasers_rule);
    if (state.target.next != kNone) {
      state.target.next = GoOnOrTurnBack(game, state, stakes.temper);
    } else if (const Ways ways = game.TargetsWays(state); ways.size > 0) {
      const bool hinted = ways.onward == kNone && hints-- > 0;
      const auto evade = [&] {
        return Evade(game, state, ways, stakes.temper,
                     hinted ? rollout.predictor->Recall(game, state) : kNone, rollout.random);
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
  const int territory = game.beacons()
                            .From(game[state.target.at].to)
                            .LeadOver(ArrivalsOfChasers(game, state), 0, kAmpleLeadAtEnd);
  return -(points + PointsAtRisk(game, state)) / stakes.points_of_a_life -
         static_cast<float>(territory) / stakes.territory_of_a_life;
}

}  // namespace

Tree::Style KeenStyle() {
  return {.exploration = 0.4F, .favour = 11, .ripeness = 7, .keep = 0.3F, .by_visits = true};
}

uint16_t KeenSituation(const Game& game, const State& state) { return game[state.target.at].lane; }

float PlayKeen(const Rollout& rollout, State& state) {
  Stakes stakes = kChasersStakes;
  if (rollout.predictor != nullptr) {
    const float rashness = rollout.predictor->rashness() - kPardonedRashness;
    stakes.temper.rash = rollout.random.Percent(static_cast<int>(kPercentPerRashness * rashness));
  }
  return PlayKeenly(rollout, stakes, state, [&](int chaser, const Ways& ways) {
    return CutOff(rollout.game, state, chaser, ways);
  });
}

float PlayKeenAsTarget(const Rollout& rollout, State& state) {
  const Game& game = rollout.game;
  return -PlayKeenly(rollout, kTargetsStakes, state, [&](int chaser, const Ways& ways) {
    if (rollout.random.Percent(kStrayPercent)) return AnyOf(ways, rollout.random);
    const Step& target = game[state.target.at];
    if (state.chasers[chaser].frightened == 0)
      return Towards(game, rollout.random.Percent(50) ? target.to : target.ahead, ways);
    const Field to_target = game.ToTarget(state);
    return Cheapest(ways, [&](Move move) { return -to_target.From(game[move]); });
  });
}

}  // namespace keiro::pursuit

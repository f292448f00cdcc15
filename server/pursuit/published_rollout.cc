#include "server/pursuit/published_rollout.h"

#include <algorithm>

#include "server/pursuit/chaser_rules.h"

namespace keiro::pursuit {
namespace {

// Distances and times are in mean lanes. The length of a rollout, the score's share and UCB1's
// constant were each tried at two or three values against the lookahead player.
constexpr int kPublishedLanes = 6;
constexpr int kPredictedLanes = 2;
constexpr int kCloseAheadLanes = 2;
constexpr int kUnsafeLanes = 2;
constexpr int kPredictedPercent = 80;
constexpr float kHalfRewardScore = 200;
constexpr float kScoreShare = 0.4F;
constexpr float kBunchingPenalty = 0.05F;
constexpr float kUnsafePenalty = 0.1F;
constexpr float kPublishedExploration = 0.2F;

int LaneOf(const Game& game) { return std::max(game.graph().scale(), 4); }

bool HasChaserCloseAhead(const Game& game, const State& state, Move move) {
  const Step& way = game[move];
  const Field field = game.To(way.to);
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    if (chaser.away > 0 || chaser.frightened > 0 || chaser.next == kNone) continue;
    if (game[chaser.next].lane / 2 != way.lane / 2) continue;
    const int steps = field.From(game[chaser.at]);
    if (steps <= kCloseAheadLanes * LaneOf(game) &&
        steps < game.ToTarget(state).From(game[chaser.at])) {
      return true;
    }
  }
  return false;
}

Move PublishedTargetsMove(const Rollout& rollout, const State& state, bool predicting) {
  const Game& game = rollout.game;
  const Move at = state.target.at;
  const Ways ways = game.graph().WaysOn(at, false);
  if (ways.size == 0) return kNone;
  Move move = AnyOf(ways, rollout.random);
  const Step& way = game[move];
  const bool power_pill_ahead =
      ways.size == 1 && state.HasPowerPill(way.ahead) && way.left < kCloseAheadLanes * LaneOf(game);
  if (!power_pill_ahead && predicting && rollout.random.Percent(kPredictedPercent))
    move = rollout.predictor->Recall(game, state);
  if (!HasChaserCloseAhead(game, state, move)) return move;
  return move != game[at].back && game[at].back != kNone ? game[at].back
                                                         : AnyOf(ways, rollout.random);
}

// For chasers that end up bunched, and for those that the target is near enough to eat.
float PublishedPenalty(const Game& game, const State& state) {
  const Field to_target = game.ToTarget(state);
  float penalty = 0;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    if (chaser.away > 0) continue;
    if (chaser.frightened > 0 && to_target.From(game[chaser.at]) < kUnsafeLanes * LaneOf(game))
      penalty += kUnsafePenalty;
    const Field to_chaser = game.To(game[chaser.at].to);
    const bool bunched =
        std::any_of(state.chasers.begin(), state.chasers.begin() + i, [&](const Mover& other) {
          return other.away == 0 && 2 * to_chaser.From(game[other.at]) < LaneOf(game);
        });
    if (bunched) penalty += kBunchingPenalty;
  }
  return penalty;
}

}  // namespace

Tree::Style PublishedStyle() { return {.exploration = kPublishedExploration, .keep = 0.25F}; }

float PlayPublished(const Rollout& rollout, State& state) {
  const Game& game = rollout.game;
  const int first_tick = state.tick;
  const int first_score = state.score;
  const int limit = kPublishedLanes * LaneOf(game);
  Outcome outcome = Outcome::kGoesOn;
  int ticks = 0;
  for (; outcome == Outcome::kGoesOn && ticks < limit; ticks = state.tick - first_tick) {
    rollout.SteerChasers(
        state, 0, [&](int /*chaser*/, const Ways& ways) { return AnyOf(ways, rollout.random); });
    Mover& target = state.target;
    if (target.next == kNone || game[target.at].straight == 0) {
      const bool predicting =
          rollout.predictor != nullptr && ticks < kPredictedLanes * LaneOf(game);
      target.next = PublishedTargetsMove(rollout, state, predicting);
    } else if (HasChaserCloseAhead(game, state, target.next)) {
      target.next = game[target.at].back;
    }
    const int to_corner = target.next == kNone ? 1 : game[target.next].straight + 1;
    outcome =
        game.Advance(state, std::min(limit - ticks, game.rules().target_speed.TicksFor(to_corner)));
  }

  const float for_score =
      1 / (1 + static_cast<float>(state.score - first_score) / kHalfRewardScore);
  const float for_time = 1 / (1 + static_cast<float>(ticks) / static_cast<float>(limit));
  return kScoreShare * for_score +
         (outcome == Outcome::kCaught ? for_time : -PublishedPenalty(game, state));
}

}  // namespace keiro::pursuit

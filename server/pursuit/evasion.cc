#include "server/pursuit/evasion.h"

#include <bit>

#include "server/pursuit/chaser_rules.h"
#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

// What each thing is worth to it, in steps of lead at one beacon.
constexpr int kDeath = 2000;
constexpr int kEvadersAmpleLead = 8;
constexpr int kAmpleTerritory = 60;
constexpr int kRefugeWorth = 40;
constexpr int kPillWorth = 4;
constexpr int kPowerPillWorth = 10;
constexpr int kPreyWorth = 30;
constexpr int kHintWorth = 10;
constexpr int kTurningBackCost = 10;
constexpr int kWhim = 20;

// The frightened chaser that is nearest to the target, if that can still catch it.
const Mover* PreyOf(const Game& game, const State& state) {
  const Mover* prey = nullptr;
  int least = kFar;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    if (chaser.frightened == 0) continue;
    const int steps = game.ToTarget(state).From(game[chaser.at]);
    if (steps >= std::min<int>(least, chaser.frightened)) continue;
    prey = &chaser;
    least = steps;
  }
  return prey;
}

}  // namespace

Move Evade(const Game& game, const State& state, const Ways& ways, Move hint, Random& random) {
  const Arrivals chasers = ArrivalsOfChasers(game, state);
  const Mover* const prey = PreyOf(game, state);
  uint64_t whims = random.Bits();
  return Cheapest(ways, [&](Move move) {
    const int margin = MarginOf(game, state, move);
    if (margin <= 0) return kDeath - margin;
    const Step& way = game[move];
    const Arrivals& own = game.beacons().From(way.ahead);
    const int delay = std::min(way.left + 1 + game.rules().catch_distance, Arrivals::kMostDelay);
    int room = own.LeadOver(chasers, delay, kEvadersAmpleLead);
    for (uint32_t left = state.power_pills; left != 0; left &= left - 1) {
      const int stop = std::countr_zero(left);
      room += own.steps[stop] + delay < chasers.steps[stop] ? kRefugeWorth : 0;
    }
    whims = std::rotr(whims, 8);
    int worth = std::min(room, kAmpleTerritory) + static_cast<int>(whims % 256) * kWhim / 256;
    if (state.pills_left > 0) worth += kPillWorth * std::min(state.pills.CountAlong(way), 4);
    if (prey != nullptr) {
      worth -= kPreyWorth *
               (game.To(way.to).From(game[prey->at]) - game.ToTarget(state).From(game[prey->at]));
    } else if (state.HasPowerPill(way.ahead)) {
      worth += kPowerPillWorth;
    }
    if (move == hint) worth += kHintWorth;
    if (move == game[ways.at].back) worth -= kTurningBackCost;
    return -worth;
  });
}

Move GoOnOrTurnBack(const Game& game, const State& state) {
  const Move back = game[state.target.at].back;
  const int margin = MarginOf(game, state, state.target.next);
  return margin <= 0 && back != kNone && MarginOf(game, state, back) > margin ? back
                                                                              : state.target.next;
}

}  // namespace keiro::pursuit

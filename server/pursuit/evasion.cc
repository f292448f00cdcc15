#include "server/pursuit/evasion.h"

#include <algorithm>
#include <bit>

#include "server/pursuit/chaser_rules.h"
#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

// Worths, as in a Temper.
constexpr int kDeath = 2000;
constexpr int kEvadersAmpleLead = 9;
constexpr int kAmpleTerritory = 57;
constexpr int kPowerPillWorth = 9;
constexpr int kPreyWorth = 43;
constexpr int kHintWorth = 30;
constexpr int kTurningBackCost = 25;

constexpr int kRashSight = 15;  // In steps, where corridors are as long.

bool IsHeedless(const Game& game, const State& state, const Temper& temper) {
  return temper.rash && ThreatAt(game, state, game[state.target.at].to) >
                            std::min(kRashSight, 3 + game.graph().scale());
}

// What the target holds from the end of a lane.
int RoomBeyond(const Game& game, const State& state, const Step& way, const Arrivals& chasers,
               const Temper& temper) {
  const Arrivals& own = game.beacons().From(way.ahead);
  const int delay = std::min(way.left + 1 + game.rules().catch_distance, Arrivals::kMostDelay);
  int room = own.LeadOver(chasers, delay, kEvadersAmpleLead);
  for (uint32_t left = state.power_pills; left != 0; left &= left - 1) {
    const int stop = std::countr_zero(left);
    room += own.steps[stop] + delay < chasers.steps[stop] ? temper.refuge : 0;
  }
  return std::min(room, kAmpleTerritory);
}

}  // namespace

Move Evade(const Game& game, const State& state, const Ways& ways, const Temper& temper, Move hint,
           Random& random) {
  const bool heedless = IsHeedless(game, state, temper);
  const Arrivals chasers = ArrivalsOfChasers(game, state);
  const Mover* const prey = PreyOf(game, state, 100);
  uint64_t whims = random.Bits();
  return Cheapest(ways, [&](Move move) {
    const Step& way = game[move];
    whims = std::rotr(whims, 8);
    int worth = static_cast<int>(whims % 256) * temper.whim / 256;
    if (!heedless) {
      const int margin = MarginOf(game, state, move);
      if (margin <= 0) return kDeath - margin;
      worth += RoomBeyond(game, state, way, chasers, temper);
    }
    if (state.pills_left > 0) worth += temper.pill * std::min(state.pills.CountAlong(way), 4);
    if (prey != nullptr) {
      worth += kPreyWorth * ClosingOn(game, state, *prey, move);
    } else if (state.HasPowerPill(way.ahead)) {
      worth += kPowerPillWorth;
    }
    if (move == hint) worth += kHintWorth;
    if (move == game[ways.at].back) worth -= kTurningBackCost;
    return -worth;
  });
}

Move GoOnOrTurnBack(const Game& game, const State& state, const Temper& temper) {
  const Move onward = state.target.next;
  const Move back = game[state.target.at].back;
  if (back == kNone || IsHeedless(game, state, temper)) return onward;
  const int margin = MarginOf(game, state, onward);
  return margin <= 0 && MarginOf(game, state, back) > margin ? back : onward;
}

}  // namespace keiro::pursuit

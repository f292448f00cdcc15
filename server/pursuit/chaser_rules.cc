#include "server/pursuit/chaser_rules.h"

#include <bit>

#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

constexpr int kAmpleLead = 26;
constexpr int kTerritoryWeight = 22;
constexpr int kPressWeight = -5;
constexpr int kAheadWeight = 16;
constexpr int kPincerWeight = 5;
constexpr int kFleePercent = 120;
constexpr int kPowerPillNear = 36;
constexpr int kPowerPillBerth = 53;
constexpr int kFleeLength = 4;
constexpr int kFleeSpread = 4;
constexpr int kAheadTerritory = 16;
constexpr int kLeadPress = 9;
constexpr int kFollowCost = 280;
constexpr int kLengthCost = 0;
constexpr int kRefugeCost = 16;
constexpr int kFleeFirst = 44;
constexpr int kBehindWeight = 0;
constexpr int kFleeCompany = 90;

bool IsAboutToTakePowerPill(const Game& game, const State& state) {
  const Arrivals& target = game.beacons().From(game[state.target.at].to);
  for (uint32_t left = state.power_pills; left != 0; left &= left - 1) {
    const int stop = std::countr_zero(left);
    if (target.steps[stop] <= kPowerPillNear &&
        ThreatAt(game, state, static_cast<Spot>(stop)) > target.steps[stop]) {
      return true;
    }
  }
  return false;
}

// Away from the target, and from the other chasers, which are worth more eaten together.
Move KeepAway(const Game& game, const State& state, int chaser, const Ways& ways) {
  const Field to_target = game.ToTarget(state);
  return Cheapest(ways, [&](Move move) {
    const Step& step = game[move];
    const Field to_end = game.To(step.ahead);
    int company = kFleeCompany;
    for (int i = 0; i < game.chasers(); ++i) {
      if (i != chaser) company = std::min(company, to_end.From(game[state.chasers[i].at]));
    }
    return kFleeLength * step.left - kFleeSpread * company - 4 * to_target.From(game[step.ahead]) -
           kFleeFirst * to_target.From(step);
  });
}

}  // namespace

Move CutOff(const Game& game, const State& state, int chaser, const Ways& ways) {
  Mover self = state.chasers[chaser];
  const Field to_target = game.ToTarget(state);
  const int distance = to_target.From(game[self.at]);
  if (self.frightened > 0 ? 100 * distance < kFleePercent * self.frightened
                          : distance < kPowerPillBerth && IsAboutToTakePowerPill(game, state)) {
    return KeepAway(game, state, chaser, ways);
  }

  const Step& target = game[state.target.at];
  const Field to_ahead = game.To(target.ahead);
  const Field to_behind = game.To(target.behind);
  int ahead = kFar;
  int behind = kFar;
  int nearest = kFar;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& other = state.chasers[i];
    if (i == chaser) continue;
    const Step& step = game[other.next == kNone ? other.at : other.next];
    ahead = std::min(ahead, to_ahead.Onward(step) + other.away + other.frightened);
    behind = std::min(behind, to_behind.Onward(step) + other.away + other.frightened);
    nearest = std::min(nearest, to_target.Onward(step) + other.away + other.frightened);
  }
  const Arrivals& own = game.beacons().From(target.to);
  const Arrivals& own_ahead = game.beacons().From(target.ahead);
  const Arrivals others = ArrivalsOfChasers(game, state, chaser);
  return Cheapest(ways, [&](Move move) {
    const Step& step = game[move];
    self.next = move;
    Arrivals all = others;
    AddArrivals(game, to_target, self, all);
    int cost = 0;
    for (int i = 0; i < game.chasers(); ++i) {
      const Mover& other = state.chasers[i];
      if (i != chaser && other.next != kNone && game[other.next].lane == step.lane)
        cost += kFollowCost;
    }
    for (uint32_t left = state.power_pills; left != 0; left &= left - 1) {
      const int stop = std::countr_zero(left);
      cost += kRefugeCost * std::clamp(all.steps[stop] - own.steps[stop] + 10, 0, 30);
    }
    return cost + kTerritoryWeight * own.LeadOver(all, 0, std::min(kAmpleLead, 70)) +
           kLengthCost * step.left +
           kAheadTerritory * own_ahead.LeadOver(all, target.left, std::min(kAmpleLead, 18)) +
           kPressWeight * to_target.Onward(step) + kAheadWeight * to_ahead.Onward(step) +
           kBehindWeight * to_behind.Onward(step) +
           kLeadPress * std::min(nearest, to_target.Onward(step)) +
           kPincerWeight *
               (std::min(ahead, to_ahead.Onward(step)) + std::min(behind, to_behind.Onward(step)));
  });
}

}  // namespace keiro::pursuit

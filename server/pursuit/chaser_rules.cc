#include "server/pursuit/chaser_rules.h"

#include <algorithm>
#include <bit>

#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

// All of these were fitted by an evolution strategy, in games against the arena's players.

// What a way costs for each step of:
constexpr int kTerritoryCost = 22;       // the target's lead at a beacon,
constexpr int kTerritoryAheadCost = 16;  // the same from the junction ahead of it,
constexpr int kRefugeCost = 16;          // its lead at a power pill,
constexpr int kAheadCost = 16;           // the chaser's distance to the junction ahead of it,
constexpr int kTailingCost = -5;         // the chaser's distance to the target itself,
constexpr int kPressCost = 9;            // the team's,
constexpr int kPincerCost = 5;           // and the team's to either end of the target's corridor.
constexpr int kFollowingCost = 280;      // For each other chaser in that lane.
constexpr int kAmpleLead = 26;
constexpr int kAmpleLeadAhead = 18;

constexpr int kFleePercent = 120;  // Of its frightened ticks: nearer than that, a chaser flees.
constexpr int kPowerPillNear = 36;
constexpr int kPowerPillBerth = 53;
constexpr int kFirstStepAway = 11;  // Beside 1 for a step of distance at the lane's end.
constexpr int kAmpleElbowRoom = 90;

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
    int elbow_room = kAmpleElbowRoom;
    for (int i = 0; i < game.chasers(); ++i) {
      if (i != chaser) elbow_room = std::min(elbow_room, to_end.From(game[state.chasers[i].at]));
    }
    return step.left - elbow_room - to_target.From(game[step.ahead]) -
           kFirstStepAway * to_target.From(step);
  });
}

// How near the chasers but one are to a place.
struct Cover {
  Cover(const Game& game, const State& state, int except, Spot place) : field(game.To(place)) {
    for (int i = 0; i < game.chasers(); ++i) {
      const Mover& other = state.chasers[i];
      const Step& step = game[other.next == kNone ? other.at : other.next];
      if (i != except) steps = std::min(steps, field.Onward(step) + other.away + other.frightened);
    }
  }

  // The same for them all, once that one has made `step`.
  int With(const Step& step) const { return std::min(steps, field.Onward(step)); }

  Field field;
  int steps = kFar;
};

}  // namespace

Move CutOff(const Game& game, const State& state, int chaser, const Ways& ways) {
  Mover self = state.chasers[chaser];
  const int distance = game.ToTarget(state).From(game[self.at]);
  if (self.frightened > 0 ? 100 * distance < kFleePercent * self.frightened
                          : distance < kPowerPillBerth && IsAboutToTakePowerPill(game, state)) {
    return KeepAway(game, state, chaser, ways);
  }

  const Step& target = game[state.target.at];
  const Cover press(game, state, chaser, target.to);
  const Cover ahead(game, state, chaser, target.ahead);
  const Cover behind(game, state, chaser, target.behind);
  const Arrivals& runner = game.beacons().From(target.to);
  const Arrivals& runner_ahead = game.beacons().From(target.ahead);
  const Arrivals others = ArrivalsOfChasers(game, state, chaser);
  return Cheapest(ways, [&](Move move) {
    const Step& step = game[move];
    self.next = move;
    Arrivals all = others;
    AddArrivals(game, press.field, self, all);
    int cost = kTerritoryCost * runner.LeadOver(all, 0, kAmpleLead) +
               kTerritoryAheadCost * runner_ahead.LeadOver(all, target.left, kAmpleLeadAhead) +
               kAheadCost * ahead.field.Onward(step) + kTailingCost * press.field.Onward(step) +
               kPressCost * press.With(step) + kPincerCost * (ahead.With(step) + behind.With(step));
    for (uint32_t left = state.power_pills; left != 0; left &= left - 1) {
      const int stop = std::countr_zero(left);
      cost += kRefugeCost * std::clamp(all.steps[stop] - runner.steps[stop], -10, 20);
    }
    for (int i = 0; i < game.chasers(); ++i) {
      const Move next = state.chasers[i].next;
      if (i != chaser && next != kNone && game[next].lane == step.lane) cost += kFollowingCost;
    }
    return cost;
  });
}

}  // namespace keiro::pursuit

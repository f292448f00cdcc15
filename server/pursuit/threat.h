// How soon the chasers can be somewhere, if each makes for it. A chaser whose `next` move has been
// chosen is taken to make it.

#pragma once

#include <algorithm>

#include "server/pursuit/game.h"

namespace keiro::pursuit {

// The ticks until some chaser can be on `spot` and not be frightened.
inline int ThreatAt(const Game& game, const State& state, Spot spot) {
  const Field field = game.To(spot);
  int soonest = kFar;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    const bool chosen = chaser.next != kNone;
    const int steps =
        static_cast<int>(chosen) + field.Onward(game[chosen ? chaser.next : chaser.at]);
    const int ticks = game.rules().speeds[i].TicksFor(steps) + chaser.away + chaser.frightened / 2;
    soonest = std::min(soonest, std::max<int>(ticks, chaser.frightened));
  }
  return soonest;
}

// Whether a chaser is coming up the rest of the lane of `move`, and will not be frightened when the
// target, which makes that move in `ticks`, meets it.
inline bool IsBarred(const Game& game, const State& state, Move move, int ticks) {
  const Step& way = game[move];
  bool barred = false;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    const Step& step = game[chaser.next != kNone ? chaser.next : chaser.at];
    if (step.lane != (way.lane ^ 1)) continue;
    const int length = game[game.graph().lanes()[way.lane]].left + 1;
    const int gap = step.left + way.left + 2 - length;
    barred |= gap > 0 && chaser.frightened <= ticks + gap;
  }
  return barred;
}

// The ticks that the target has to spare if it makes `move` now and goes on to the end of that
// lane. It is safe that far if this is above 0.
inline int MarginOf(const Game& game, const State& state, Move move) {
  if (IsBarred(game, state, move, 0)) return -Graph::kLongestLane;
  const Step& way = game[move];
  return ThreatAt(game, state, way.ahead) - game.rules().target_speed.TicksFor(way.left + 1) -
         game.rules().catch_distance;
}

// The nearest frightened chaser that is within a share of its frightened ticks of the target. Null
// if there is none.
inline const Mover* PreyOf(const Game& game, const State& state, int reach_percent) {
  const Mover* prey = nullptr;
  int least = kFar;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    if (chaser.frightened == 0) continue;
    const int steps = game.ToTarget(state).From(game[chaser.at]);
    if (steps >= least || 100 * steps >= reach_percent * chaser.frightened) continue;
    prey = &chaser;
    least = steps;
  }
  return prey;
}

// How much nearer to `chaser` a move brings the target: 1, 0 or -1.
inline int ClosingOn(const Game& game, const State& state, const Mover& chaser, Move move) {
  const Step& step = game[chaser.at];
  return std::clamp(game.ToTarget(state).From(step) - game.To(game[move].to).From(step), -1, 1);
}

// Adds when `chaser` can reach the beacons.
inline void AddArrivals(const Game& game, const Field& to_target, const Mover& chaser,
                        Arrivals& arrivals) {
  const bool chosen = chaser.next != kNone;
  const Step& step = game[chosen ? chaser.next : chaser.at];
  const int delay = static_cast<int>(chosen) + chaser.away + chaser.frightened;
  if (game.rules().turning_back || step.lane == kNone)
    return arrivals.Add(game.beacons().From(step.to), delay);
  arrivals.Add(game.beacons().After(step.lane), delay + step.left);
  // One that comes straight at the target also keeps it from all that lies behind.
  const int gap = to_target.From(step);
  if (gap == to_target.Onward(step)) arrivals.Add(game.beacons().From(step.to), delay + gap);
}

// When any chaser but `except` can.
inline Arrivals ArrivalsOfChasers(const Game& game, const State& state, int except = -1) {
  const Field to_target = game.ToTarget(state);
  Arrivals arrivals = Arrivals::Never();
  for (int i = 0; i < game.chasers(); ++i) {
    if (i != except) AddArrivals(game, to_target, state.chasers[i], arrivals);
  }
  return arrivals;
}

}  // namespace keiro::pursuit

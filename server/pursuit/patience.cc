#include "server/pursuit/patience.h"

#include <algorithm>

#include "server/pursuit/chaser_rules.h"

namespace keiro::pursuit {
namespace {

constexpr int kReachOfAPlace = 2;    // In cells, so that pacing to and fro counts as staying.
constexpr int kStepsOfPatience = 8;  // The target's.

}  // namespace

void Patience::Press(const Game& game, State& state) {
  const Spot target = game[state.target.at].to;
  if (const grid::Cell cell = game.graph().CellOf(target);
      StepCount(cell - place_) > kReachOfAPlace) {
    place_ = cell;
    ticks_ = 0;
  }
  if (ticks_ < game.rules().target_speed.TicksFor(kStepsOfPatience)) {
    ++ticks_;
    return;
  }
  const Field to_target = game.To(target);
  const auto steps = [&](const Mover& chaser) {
    return chaser.next == kNone || chaser.frightened > 0 ? kFar : to_target.Onward(game[chaser.at]);
  };
  Mover& nearest = *std::ranges::min_element(state.chasers.begin(),
                                             state.chasers.begin() + game.chasers(), {}, steps);
  if (steps(nearest) < kFar) nearest.next = Towards(game, target, game.WaysOf(nearest));
}

}  // namespace keiro::pursuit

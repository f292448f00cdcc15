// Keiro's rollouts, in which both sides play by good rules rather than at random.

#pragma once

#include <cstdint>

#include "server/pursuit/rollout.h"

namespace keiro::pursuit {

Tree::Style KeenStyle();

// What a chaser's tree tells apart at one junction: the lane that the target is in by then. So a
// tree holds plans such as "if it has gone left, I turn right".
uint16_t KeenSituation(const Game& game, const State& state);

// Plays `state` on for a few lanes, and returns the chasers' reward: 1 for a catch at once, less
// the target's points, and where the rollout ends undecided, less the room that the target has
// left. Past their trees the chasers play CutOff, and the target Evade, swayed by the prediction
// and as rash as it has been seen to be.
float PlayKeen(const Rollout& rollout, State& state);

// The same as the target sees it, which does not know the chasers' rule and takes them to come
// after it, mostly. It returns the target's reward.
float PlayKeenAsTarget(const Rollout& rollout, State& state);

}  // namespace keiro::pursuit

// The rollouts of Nguyen and Thawonmas. The paper gives the rules and none of their numbers.

#pragma once

#include "server/pursuit/rollout.h"

namespace keiro::pursuit {

Tree::Style PublishedStyle();

// Plays `state` on until the target is caught, the level is cleared or the time is up, and returns
// the chasers' reward.
//
// Chasers move at random past their trees. The target decides at corners and junctions: it turns
// back from a dangerous chaser close ahead, keeps on for a power pill close ahead, and otherwise
// follows the prediction, mostly and for a while, and then moves at random.
float PlayPublished(const Rollout& rollout, State& state);

}  // namespace keiro::pursuit

// Makes the levels of a game from bare maps. Each always comes out the same.
#pragma once

#include "tests/bench/features/level.h"

namespace keiro::bench {

inline constexpr char kForest = 'f';

// Lakes, rocks and villages on open ground that is all joined. Its trips are long, and lie alike
// whatever the side.
Level Wilderness(int side);

// Patches of forest (2) and swamp (5) from smooth noise, and roads (0.5) that wind between places.
Level Painted(Level level, unsigned seed = 1);

// A painted level whose weights have three decimals and no common divisor.
Level WithFineWeights(Level painted);

// Every open cell weighs from 1 to 9, at random.
Level WithRandomWeights(Level level);

// 100 links between random cells, which cost from 1 to 10.
Level WithLinks(Level level, bool both_ways);

// Three floors, each painted in its own way, with 8 stairs from one to the next. Trips go from the
// lowest to the highest.
Level Stacked(const Level& level);

// Hills, cliffs and trees of voxels, for a walker that is 2 high, steps up 1 and drops 3.
Level Landscape(int side);

}  // namespace keiro::bench

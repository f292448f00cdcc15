#pragma once

#include <vector>

#include "tests/bench/leads.h"
#include "tests/bench/options.h"

namespace keiro::bench {

// Times each layer, and each peer, over whole scenario files on one thread, paths included.
std::vector<Lead> RaceOnStillMaps(const Options& options);

// Times `auto` against `jps` on all of each map's trips and on the shortest tenth, with 8 moves and
// with 4.
void SurveyMaps(const Options& options);

}  // namespace keiro::bench

#pragma once

#include <string>
#include <vector>

#include "tests/bench/leads.h"
#include "tests/bench/options.h"

namespace keiro::bench {

// An SVG picture of each map's time for `auto` beside that of its fastest peer.
std::string DrawChart(const std::vector<Lead>& leads, const Peers& peers);

}  // namespace keiro::bench

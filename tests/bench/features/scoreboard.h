#pragma once

#include <span>
#include <string>
#include <vector>

#include "tests/bench/features/site.h"

namespace keiro::bench {

// What came of one feature on each map that suited it.
struct Score {
  Feature feature;
  std::vector<std::string> maps = {};
  std::vector<Outcome> outcomes = {};
};

// Prints a row for each score, and with `by_map` one for each of its maps too.
void PrintScores(const std::string& title, std::span<const Score> scores, bool by_map);

}  // namespace keiro::bench

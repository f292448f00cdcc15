#pragma once

#include <string>
#include <vector>

#include "tests/bench/options.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {

// A row of a table that compares Keiro with peers, in mean microseconds a query.
struct Lead {
  std::string map;
  std::vector<double> own;    // `auto` first, and `jps` last.
  std::vector<double> peers;  // Infinite for one that did not run.

  // How many times `auto` goes into the fastest peer's time, or else into that of `jps`.
  double ratio() const;
  Row ToRow() const;
};

// Keiro's contenders and the peers take turns.
Lead RaceWithPeers(const BenchmarkMap& map, std::vector<Contender> own, const Peers& peers,
                   const std::string& job, int rounds);

void PrintLeadsHeader(const std::string& title, Row own_columns, const Peers& peers);
void PrintMeanLead(const std::vector<Lead>& leads);

}  // namespace keiro::bench

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/bench/benchmark_map.h"

namespace keiro::bench {

// Other pathfinders by name: each a shell command that does the job in file $2 on the map $1, and
// prints its mean microseconds a query, or nothing if it cannot.
using Peers = std::map<std::string, std::string>;

std::optional<double> RunPeer(const std::string& command, const std::string& map,
                              const std::string& job);

struct Options {
  std::vector<std::string> maps;  // Moving AI maps, each beside its scenario file.
  int generated_side = 0;         // If not 0, a maze, a road and a city of this side as well.
  Peers still_peers;              // $2 is a scenario file.
  Peers changing_peers;           // $2 is a workload: see workload.h.
  int moves = 8;
  int rounds = 3;

  std::vector<BenchmarkMap> ReadMaps() const;
};

}  // namespace keiro::bench

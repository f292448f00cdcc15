#pragma once

#include <map>
#include <string>
#include <vector>

namespace keiro::bench {

struct StillMapsOptions {
  std::vector<std::string> maps;
  // By name: a shell command that answers the scenario file $2 on the map $1, and prints its mean
  // microseconds a query.
  std::map<std::string, std::string> peers;
  int moves = 8;
  int rounds = 5;
};

// Times each algorithm, and each peer, over whole scenario files on one thread, paths included.
void RaceOnStillMaps(const StillMapsOptions& options);

}  // namespace keiro::bench

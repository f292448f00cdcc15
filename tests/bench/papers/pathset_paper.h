#pragma once

#include <string>
#include <vector>

namespace keiro::bench {

struct PathSetPaperOptions {
  std::vector<std::string> maps;
  int trips = 100;  // On each of `maps`.
};

// Tsugawa's experiment, random walls on three small maps, and then walls on the paths of real maps.
void ReproducePathSetPaper(const PathSetPaperOptions& options);

}  // namespace keiro::bench

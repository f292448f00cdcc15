#pragma once

#include <string>
#include <vector>

namespace keiro::bench::sweep {

struct SweepOptions {
  std::vector<std::string> rows = {};  // If any, only those whose names contain one, in any case.
  std::vector<int> sides = {48, 450, 1423};  // The last has ten times the cells of the one before.
  int rounds = 3;
  bool in_process = false;  // Leaves the transports out, as for a profile.
  bool raw = false;         // Prints each time too, as it is measured.
};

// Times every feature in-process, over gRPC and HTTP, and as a command, beside its baseline. Throws
// if an answer is not the baseline's.
void Sweep(const SweepOptions& options);

}  // namespace keiro::bench::sweep

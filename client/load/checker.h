#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "client/load/random.h"
#include "client/load/traffic.h"

namespace keiro::load {

struct Verdict {
  std::vector<uint64_t> checked;  // By activity.
  uint64_t wrong = 0;
  std::vector<std::string> faults;  // What was wrong with the first few.
};

// Counts the replies that are plainly wrong, and keeps an even sample of each activity's others to
// check in full when the run is over. Not thread-safe.
class Checker {
 public:
  Checker(const std::vector<Activity>& activities, size_t sample_size);

  void Add(size_t activity, Reply reply);

  // Checks one answer of each activity, and more for a few seconds each while `go_on` says so.
  Verdict Finish(const std::function<bool()>& go_on) &&;

 private:
  struct Sample {
    std::string name;
    std::vector<Check> checks = {};
    uint64_t seen = 0;
  };

  void Record(size_t activity, const std::string& fault);

  const size_t sample_size_;
  Random random_;
  std::vector<Sample> samples_;  // By activity.
  Verdict verdict_;
};

}  // namespace keiro::load

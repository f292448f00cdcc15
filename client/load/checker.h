#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "client/load/answer.h"
#include "client/load/doors.h"
#include "client/load/mix.h"

namespace keiro::load {

struct Verdict {
  ByKind<uint64_t> checked = {};
  uint64_t wrong = 0;
  std::vector<std::string> faults;  // What was wrong with the first few.
};

// Checks every answer's version as it comes, and keeps an even sample of each kind to check in full
// when the run is over. Not thread-safe.
class Checker {
 public:
  // `doors` must outlive this.
  Checker(const Doors& doors, size_t sample_size) : doors_(doors), sample_size_(sample_size) {}

  // `acknowledged` is the version of the last edit that had returned when the request was sent.
  void Add(Kind kind, Answer answer, uint64_t acknowledged);

  // Checks one answer of each kind, and then goes on for as long as `go_on` says so.
  Verdict Finish(const std::function<bool()>& go_on) &&;

 private:
  void Record(Kind kind, const Answer& answer, const std::string& fault);

  const Doors& doors_;
  const size_t sample_size_;
  Random random_;
  ByKind<std::vector<Answer>> samples_;
  ByKind<uint64_t> seen_ = {};
  Verdict verdict_;
};

}  // namespace keiro::load

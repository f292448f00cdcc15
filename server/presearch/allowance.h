#pragma once

#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <utility>

namespace keiro::presearch {

// The work and the memory that a build may still use. Work is counted in steps of about a
// nanosecond, rather than timed, so that a map gets the same indexes on every machine.
class Allowance {
 public:
  Allowance(int64_t steps, size_t bytes, std::stop_token stop = {})
      : steps_(steps), bytes_(static_cast<int64_t>(bytes)), stop_(std::move(stop)) {}

  void Spend(int64_t steps) { steps_ -= steps; }
  void Hold(size_t bytes) { bytes_ -= static_cast<int64_t>(bytes); }

  // Whether the build should give up: it has cost too much, or has been cancelled.
  bool exhausted() const { return steps_ < 0 || bytes_ < 0 || stop_.stop_requested(); }

 private:
  int64_t steps_;
  int64_t bytes_;
  std::stop_token stop_;
};

}  // namespace keiro::presearch

#pragma once

#include <cstddef>
#include <vector>

namespace keiro::bench {

// The times of some cases, each measured in several rounds. A case counts as its median round, so
// the statistics show how the cases differ, and not the machine's noise.
class Samples {
 public:
  // Adds to the case's time in this round. A round may be the mean of several passes, which is how
  // times finer than the clock's tick come out.
  void Add(size_t item, size_t round, double time);

  double Mean() const;
  double Variance() const;
  double Percentile(double percent) const;

 private:
  std::vector<double> Medians() const;

  std::vector<std::vector<double>> times_;  // By case, then by round.
};

}  // namespace keiro::bench

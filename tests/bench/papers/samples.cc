#include "tests/bench/papers/samples.h"

#include <algorithm>
#include <numeric>

#include "tests/bench/race.h"

namespace keiro::bench {

void Samples::Add(size_t item, size_t round, double time) {
  if (times_.size() <= item) times_.resize(item + 1);
  if (times_[item].size() <= round) times_[item].resize(round + 1);
  times_[item][round] += time;
}

double Samples::Mean() const {
  const std::vector<double> medians = Medians();
  return std::reduce(medians.begin(), medians.end()) / static_cast<double>(medians.size());
}

double Samples::Variance() const {
  const double mean = Mean();
  double squares = 0;
  for (const double median : Medians()) squares += (median - mean) * (median - mean);
  return squares / static_cast<double>(times_.size());
}

double Samples::Percentile(double percent) const { return Quantile(Medians(), percent / 100); }

std::vector<double> Samples::Medians() const {
  std::vector<double> medians(times_.size());
  std::ranges::transform(times_, medians.begin(),
                         [](const std::vector<double>& rounds) { return Quantile(rounds, 0.5); });
  return medians;
}

}  // namespace keiro::bench

#include "tests/bench/race.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace keiro::bench {

std::vector<double> Race(const std::vector<Contender>& contenders, int rounds) {
  std::vector<std::vector<double>> figures(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < contenders.size(); ++i) figures[i].push_back(contenders[i]());
  }
  std::vector<double> medians(contenders.size());
  std::ranges::transform(figures, medians.begin(),
                         [](const auto& own) { return Quantile(own, 0.5); });
  return medians;
}

double Quantile(std::vector<double> values, double share) {
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

double GeometricMean(const std::vector<double>& values) {
  double logs = 0;
  for (const double value : values) logs += std::log(value);
  return std::exp(logs / static_cast<double>(values.size()));
}

}  // namespace keiro::bench

// Timing on a noisy machine: contenders take turns, and each is judged by its median.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

namespace keiro::bench {

// Runs once and returns its figure.
using Contender = std::function<double()>;

// Runs every contender in turn, `rounds` times over, and returns their medians.
std::vector<double> Race(const std::vector<Contender>& contenders, int rounds);

// The value below which `share` of the values lie.
double Quantile(std::vector<double> values, double share);

double GeometricMean(const std::vector<double>& values);

template <typename Work>
double Microseconds(Work&& work) {
  const auto begin = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - begin)
      .count();
}

}  // namespace keiro::bench

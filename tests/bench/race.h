// Timing on a noisy machine: contenders take turns, and each is judged by its median.
#pragma once

#include <chrono>
#include <ctime>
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

// The processor time of every thread, so that background work counts.
template <typename Work>
double ProcessMicroseconds(Work&& work) {
  const std::clock_t begin = std::clock();
  work();
  return 1e6 * static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC;
}

}  // namespace keiro::bench

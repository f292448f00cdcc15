#pragma once

#include <boost/histogram/axis/regular.hpp>
#include <boost/histogram/histogram.hpp>
#include <boost/histogram/storage_adaptor.hpp>
#include <chrono>
#include <cstdint>
#include <tuple>

namespace keiro::load {

using Milliseconds = std::chrono::duration<double, std::milli>;

// Any number of latencies in fixed memory, each kept to within 1%.
class Latencies {
 public:
  void Add(Milliseconds latency);

  // The latency that `percent` of them do not exceed, rounded up. That of 100 is the maximum, and
  // is exact. 0 if there are none.
  Milliseconds Percentile(double percent) const;

 private:
  using Axis = boost::histogram::axis::regular<double, boost::histogram::axis::transform::log>;

  // From a microsecond to over a quarter of an hour.
  boost::histogram::histogram<std::tuple<Axis>, boost::histogram::dense_storage<uint64_t>> bins_{
      Axis(2100, 1e-3, 1e6)};
  Milliseconds max_{0};
};

}  // namespace keiro::load

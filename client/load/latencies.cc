#include "client/load/latencies.h"

#include <algorithm>
#include <boost/histogram/algorithm/sum.hpp>
#include <boost/histogram/indexed.hpp>

namespace keiro::load {

void Latencies::Add(Milliseconds latency) {
  bins_(latency.count());
  max_ = std::max(max_, latency);
}

Milliseconds Latencies::Percentile(double percent) const {
  const double rank = boost::histogram::algorithm::sum(bins_) * percent / 100;
  uint64_t seen = 0;
  for (const auto& bin : indexed(bins_, boost::histogram::coverage::all)) {
    seen += *bin;
    if (static_cast<double>(seen) >= rank) return std::min(max_, Milliseconds(bin.bin().upper()));
  }
  return max_;
}

}  // namespace keiro::load

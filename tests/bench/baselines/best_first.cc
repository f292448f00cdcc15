#include "tests/bench/baselines/best_first.h"

#include <algorithm>
#include <new>

namespace keiro::baselines {

BestFirst::BestFirst(const Lattice& lattice)
    : lattice_(lattice),
      labels_(static_cast<uint64_t*>(std::calloc(lattice.nodes(), sizeof(uint64_t))), std::free),
      parents_(static_cast<Node*>(std::calloc(lattice.nodes(), sizeof(Node))), std::free) {
  if (labels_ == nullptr || parents_ == nullptr) throw std::bad_alloc();
}

void BestFirst::Begin() {
  origin_ += kSpan;
  if (origin_ != 0) return;
  std::fill_n(labels_.get(), lattice_.nodes(), 0);
  origin_ = kSpan;
}

Cost BestFirst::Trace(Node end) {
  waypoints_.clear();
  std::optional<Node> heading;
  for (Node node = end; heading != 0U; node += *heading) {
    const Node step = parents_.get()[node] - node;
    if (step != heading) waypoints_.push_back(lattice_.VoxelOf(node));
    heading = step;
  }
  std::ranges::reverse(waypoints_);
  return CostAt(end);
}

}  // namespace keiro::baselines

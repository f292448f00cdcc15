#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/grid/steps.h"
#include "server/search/radix_heap.h"

namespace keiro::baselines {

// Dial's queue, for Dijkstra. No bucket is wider than the cheapest move, so no entry can improve
// another of its own bucket, and they may come out in any order.
class BucketRing {
 public:
  using Entry = search::RadixHeap::Entry;

  // Empties the queue, for moves that cost from `cheapest` to `dearest`.
  void Reset(grid::Cost cheapest, grid::Cost dearest) {
    shift_ = static_cast<int>(std::bit_width(static_cast<uint64_t>(cheapest))) - 1;
    buckets_.resize(std::bit_ceil(static_cast<size_t>(dearest >> shift_) + 2));
    for (std::vector<uint32_t>& bucket : buckets_) bucket.clear();
    mask_ = buckets_.size() - 1;
    first_ = size_ = 0;
  }

  bool empty() const { return size_ == 0; }

  void Push(Entry entry) {
    buckets_[(entry.key >> shift_) & mask_].push_back(entry.value);
    ++size_;
  }

  // Its key is not kept.
  Entry Pop() {
    while (buckets_[first_].empty()) first_ = (first_ + 1) & mask_;
    const uint32_t value = buckets_[first_].back();
    buckets_[first_].pop_back();
    --size_;
    return {.value = value};
  }

 private:
  std::vector<std::vector<uint32_t>> buckets_;
  int shift_ = 0;
  size_t mask_ = 0;
  size_t first_ = 0;
  size_t size_ = 0;
};

}  // namespace keiro::baselines

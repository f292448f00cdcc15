#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <vector>

#include "server/grid/steps.h"

namespace keiro::search {

// A priority queue for keys that never fall below the last one popped, as in a shortest-path
// search.
//
// An entry waits in the bucket of the highest bit in which it differs from the last key, so a push
// compares nothing, and an entry that is never popped is hardly ever touched again. Among equal
// keys the newest comes first, which sends a search straight down one of many equal paths.
class RadixHeap {
 public:
  struct Entry {
    grid::Cost key = 0;
    uint32_t value = 0;
  };

  bool empty() const { return occupied_ == 0; }
  grid::Cost last() const { return last_; }

  // Empties the queue and keeps its memory. No key may be negative.
  void Reset() {
    for (; occupied_ != 0; occupied_ &= occupied_ - 1)
      buckets_[std::countr_zero(occupied_)].clear();
    last_ = 0;
  }

  void Push(Entry entry) {
    assert(entry.key >= last_);
    const auto bucket = std::bit_width(static_cast<uint64_t>(entry.key ^ last_));
    buckets_[bucket].push_back(entry);
    occupied_ |= uint64_t{1} << bucket;
  }

  Entry Pop() {
    const int first = std::countr_zero(occupied_);
    std::vector<Entry>& bucket = buckets_[first];
    if (first > 0 && bucket.size() > 1) {
      last_ = std::ranges::min(bucket, {}, &Entry::key).key;
      for (const Entry& entry : bucket) Push(entry);  // Each goes to a lower bucket.
      bucket.clear();
      occupied_ ^= uint64_t{1} << first;
      return PopFrom(0);
    }
    return PopFrom(first);
  }

  // In no particular order.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (const std::vector<Entry>& bucket : buckets_) std::ranges::for_each(bucket, visit);
  }

 private:
  Entry PopFrom(int index) {
    std::vector<Entry>& bucket = buckets_[index];
    const Entry entry = bucket.back();
    bucket.pop_back();
    occupied_ ^= static_cast<uint64_t>(bucket.empty()) << index;
    last_ = entry.key;
    return entry;
  }

  std::array<std::vector<Entry>, 64> buckets_;
  uint64_t occupied_ = 0;  // One bit a bucket.
  grid::Cost last_ = 0;
};

}  // namespace keiro::search

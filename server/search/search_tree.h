#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "server/search/graph.h"

namespace keiro::search {

// The nodes that a search has reached, each with the best way to it so far.
//
// They are packed in the order reached, and found through one slot for each node of the graph. A
// slot counts only if the entry that it names points back at it, so nothing is cleared between
// searches, and a search touches memory in line with its own size, not the map's.
class SearchTree {
 public:
  struct Entry {
    Node node = 0;
    uint32_t parent = 0;  // An index of the tree. The root, at 0, is its own parent.
    Cost cost = 0;        // From the root.
    Cost bound = 0;       // On the rest of the way.
  };

  // Empties the tree, for a graph of this many nodes.
  void Reset(size_t nodes);

  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }
  const Entry& operator[](uint32_t index) const { return entries_[index]; }
  Entry& operator[](uint32_t index) { return entries_[index]; }

  // The node's index, or size() if it has not been reached.
  uint32_t Find(Node node) const {
    const uint32_t index = slots_.get()[node];
    return index < size() && entries_[index].node == node ? index : size();
  }

  void Prefetch(Node node) const { __builtin_prefetch(slots_.get() + node); }

  void Add(const Entry& entry) {
    slots_.get()[entry.node] = size();
    entries_.push_back(entry);
  }

  // The memory that the largest search so far needed.
  size_t bytes() const { return entries_.capacity() * sizeof(Entry); }

 private:
  std::vector<Entry> entries_;
  // From calloc, whose pages cost nothing until they are touched.
  std::unique_ptr<uint32_t, decltype(&std::free)> slots_{nullptr, &std::free};
  size_t slot_count_ = 0;
};

}  // namespace keiro::search

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/search/graph.h"
#include "server/search/zeroed_array.h"

namespace keiro::search {

// The nodes that a search has reached, each with the best way to it so far.
//
// They are packed in the order reached, and found through one slot for each node of the graph. A
// slot counts only if the entry that it names points back at it, so nothing is cleared between
// searches, and a search touches memory in line with its own size, not the map's.
// Where the slots alone would be too large to keep, it uses a hash table instead.
class SearchTree {
 public:
  struct Entry {
    Node node = 0;
    uint32_t parent = 0;  // An index of the tree. A root is its own parent.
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
    if (hashed_) {
      const auto found = table_.find(node);
      return found == table_.end() ? size() : found->second;
    }
    const uint32_t index = slots_[node];
    return index < size() && entries_[index].node == node ? index : size();
  }

  void Prefetch(Node node) const {
    if (!hashed_) __builtin_prefetch(&slots_[node]);
  }

  void Add(const Entry& entry) {
    (hashed_ ? table_[entry.node] : slots_[entry.node]) = size();
    entries_.push_back(entry);
  }

  // The memory that the largest search so far needed.
  size_t bytes() const { return entries_.capacity() * sizeof(Entry); }

 private:
  std::vector<Entry> entries_;
  bool hashed_ = false;
  ZeroedArray<uint32_t> slots_;
  absl::flat_hash_map<Node, uint32_t> table_;
};

}  // namespace keiro::search

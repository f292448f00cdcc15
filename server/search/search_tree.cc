#include "server/search/search_tree.h"

#include <new>

namespace keiro::search {

void SearchTree::Reset(size_t nodes) {
  entries_.clear();
  if (nodes <= slot_count_) return;
  void* slots = std::calloc(nodes, sizeof(uint32_t));
  if (slots == nullptr) throw std::bad_alloc();
  slots_.reset(static_cast<uint32_t*>(slots));
  slot_count_ = nodes;
}

}  // namespace keiro::search

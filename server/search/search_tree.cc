#include "server/search/search_tree.h"

namespace keiro::search {

void SearchTree::Reset(size_t nodes) {
  constexpr size_t kMostSlots = size_t{1} << 25;
  entries_.clear();
  table_.clear();
  hashed_ = nodes > kMostSlots;
  if (!hashed_) slots_.Reserve(nodes);
}

}  // namespace keiro::search

#include "server/search/astar.h"

#include <vector>

namespace keiro::search {

void AStar::ForEachExpanded(absl::FunctionRef<void(Node)> visit) const {
  std::vector<bool> waiting(tree_.size());
  open_.ForEach([&](RadixHeap::Entry entry) {
    if (entry.key == tree_[entry.value].cost + tree_[entry.value].bound)
      waiting[entry.value] = true;
  });
  for (uint32_t index = 0; index < tree_.size() && !Interrupt::Poll(1); ++index) {
    if (!waiting[index]) visit(tree_[index].node);
  }
}

}  // namespace keiro::search

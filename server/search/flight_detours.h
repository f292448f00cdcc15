#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/grid/shape.h"
#include "server/search/graph.h"
#include "server/search/path.h"
#include "server/search/space.h"
#include "server/search/zeroed_array.h"

namespace keiro::search {

// A* for flight by straight steps that all cost the same, by Hadlock's method.
//
// A step leads either toward the goal, and keeps the estimate, or away, and adds two steps to it.
// So voxels are reached in order of their *detours*, the steps away that they need, and the first
// way to each is a shortest one. That takes no queue and no costs, and one bit a voxel.
//
// It keeps its memory from one search to the next. Not thread-safe.
class DetourSearch {
 public:
  enum class State { kSearching, kArrived, kExhausted };

  // Between two open voxels of a space, which must outlive the search.
  void Begin(const Space& space, grid::Voxel start, grid::Voxel goal);
  // Goes on until it has reached about this many more voxels.
  State Resume(int64_t voxels);

  // No path has fewer steps, and once it has arrived, its own has as many.
  int64_t steps() const { return steps_; }
  int64_t reached() const { return std::ssize(tree_); }
  size_t bytes() const { return tree_.capacity() * sizeof(Entry); }

  // Once it has arrived: the path, from the goal back to the start.
  void TraceBack(Path& path) const;

  void ForEachReached(absl::FunctionRef<void(Node)> visit) const {
    for (const Entry& entry : tree_) visit(entry.node);
  }
  void Forget();  // It has then reached nothing.

 private:
  struct Entry {
    grid::Voxel voxel;
    Node node;
    uint32_t parent;
  };

  // Reaches the voxel one step from an entry, unless it is blocked or has been reached.
  void Step(uint32_t from, const Entry& entry, grid::Voxel step, int offset);

  const Space* space_ = nullptr;
  grid::Voxel goal_;
  int64_t steps_ = 0;
  std::vector<Entry> tree_;        // In the order reached, and so of detours.
  ZeroedArray<uint64_t> reached_;  // The same, as a bit for each node.
  std::vector<uint32_t> ahead_;    // The entries that have yet to step toward the goal.
  // Of those with one detour less than the newest: the first, the end of those that have yet to
  // step away, and the end of all.
  uint32_t first_ = 0;
  uint32_t left_ = 0;
  uint32_t end_ = 0;
};

}  // namespace keiro::search

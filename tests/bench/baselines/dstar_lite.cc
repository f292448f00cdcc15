#include "tests/bench/baselines/dstar_lite.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace keiro::baselines {

void DStarLite::Plan(Cell start, Cell goal) {
  SetEnds(start, goal);
  tree_root_ = root_;
  drift_ = 0;
  tree_.Reset(root_);
  open_.clear();
  Enqueue(root_);
  Search();
}

void DStarLite::Repair(std::span<const Cell> walls) {
  tree_.CutPath(walls);
  if (root_ != tree_root_) MoveRoot();
  for (const Cell wall : walls) {
    tree_[wall].Reach(kFar, Label::kNoParent);
    Unsettle(wall);
  }
  Search();
}

void DStarLite::Move(Cell start, Cell goal) {
  const Cell old_target = target_;
  SetEnds(start, goal);
  drift_ += Manhattan(old_target, target_);
  tree_.StartPathAt(root_);
  if (tree_.OnPath(target_)) return tree_.TracePath(target_);
  Repair({});
}

void DStarLite::SetEnds(Cell start, Cell goal) {
  root_ = start;
  target_ = goal;
  if (root_end_ == Root::kGoal) std::swap(root_, target_);
}

// The paper's OptimizedDeletion. What descends from the new root keeps its costs, which are all too
// high by the same amount.
[[gnu::flatten]] void DStarLite::MoveRoot() {
  fallen_.clear();
  tree_.Fell(std::exchange(tree_root_, root_), root_, fallen_);
  tree_[root_].arrival = Label::kNoParent;
  for (const Cell cell : fallen_) {
    if ((*grid_)[cell] == Ground::kOpen) ChooseParent(cell);
  }
}

[[gnu::flatten]] void DStarLite::Search() {
  const Vertex& target = tree_[target_];
  while (!open_.empty() && (open_.front().key < Key(target_) || target.cost > target.settled)) {
    std::ranges::pop_heap(open_, std::greater<>());
    const auto [key, cell] = open_.back();
    open_.pop_back();
    const Vertex& vertex = tree_[cell];
    if (vertex.cost == vertex.settled) continue;
    if (key < Key(cell)) {
      Enqueue(cell);
    } else if (vertex.cost < vertex.settled) {
      Settle(cell);
    } else {
      Unsettle(cell);
    }
  }
  tree_.TracePath(target_);
}

void DStarLite::Settle(Cell cell) {
  const int cost = tree_[cell].settled = tree_[cell].cost;
  ForEachNeighbour(*grid_, cell, [&](Cell next, int direction) {
    Vertex& vertex = tree_[next];
    if (vertex.cost <= cost + 1) return;
    vertex.Reach(cost + 1, direction);
    Enqueue(next);
  });
}

void DStarLite::Unsettle(Cell cell) {
  tree_[cell].settled = kFar;
  Enqueue(cell);
  ForEachNeighbour(*grid_, cell, [&](Cell next, int direction) {
    if (tree_[next].arrival == direction) ChooseParent(next);
  });
}

void DStarLite::ChooseParent(Cell cell) {
  Vertex& vertex = tree_[cell];
  vertex.Reach(kFar, Label::kNoParent);
  ForEachNeighbour(*grid_, cell, [&](Cell before, int direction) {
    const int cost = tree_[before].settled + 1;
    if (cost < vertex.cost) vertex.Reach(cost, Opposite(direction));
  });
  Enqueue(cell);
}

void DStarLite::Enqueue(Cell cell) {
  if (tree_[cell].cost == tree_[cell].settled) return;
  open_.push_back({Key(cell), cell});
  std::ranges::push_heap(open_, std::greater<>());
}

// In either order of ties, a cell whose settled cost is too low precedes all that rest on it.
uint64_t DStarLite::Key(Cell cell) {
  const Vertex& vertex = tree_[cell];
  const uint64_t least = std::min(vertex.cost, vertex.settled);
  const bool deep = ties_ == Ties::kDeep && vertex.cost <= vertex.settled;
  return (least + Manhattan(cell, target_) + drift_) << 32 | (deep ? UINT32_MAX - least : least);
}

}  // namespace keiro::baselines

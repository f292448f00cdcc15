#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

#include "tests/bench/baselines/grid.h"

namespace keiro::baselines {

// The cost of a cell that no search has reached.
inline constexpr int kFar = 1 << 30;

struct Label {
  static constexpr int16_t kNoParent = -1;

  void Reach(int new_cost, int direction) {
    cost = new_cost;
    arrival = static_cast<int16_t>(direction);
  }

  int cost = kFar;
  int16_t arrival = kNoParent;  // The direction of the step from its parent.
  uint16_t generation = 0;
};

// A search tree with an `L`, which extends Label, on each cell, and one path out from its root.
//
// The path is indexed by cost. So asking whether a cell is on it takes one comparison, and tracing
// a new one stops where it meets what is left of the old.
template <typename L = Label>
class Tree {
 public:
  explicit Tree(Extent extent) : labels_(extent) {}

  // Starts again from `root` alone, in constant time.
  void Reset(Cell root) {
    if (++generation_ == 0) std::ranges::fill(labels_, L());
    (*this)[root].cost = 0;
    first_ = end_ = 0;
  }

  L& operator[](Cell cell) {
    L& label = labels_[cell];
    if (label.generation != generation_) Forget(label);
    return label;
  }

  // The cost that `cell` was last given, perhaps before a Reset.
  int LastCost(Cell cell) const { return labels_[cell].cost; }

  // Forgets `top` and what descends from it, and adds those cells to `fallen`. The branch that
  // starts at `spared` stands.
  void Fell(Cell top, std::optional<Cell> spared, std::vector<Cell>& fallen) {
    fallen.push_back(top);
    for (size_t i = fallen.size() - 1; i < fallen.size(); ++i) {
      const Cell cell = fallen[i];
      Forget(labels_[cell]);
#pragma GCC unroll 4
      for (int direction = 0; direction < 4; ++direction) {
        const Cell child = cell + kSteps[direction];
        if ((*this)[child].arrival == direction && child != spared) fallen.push_back(child);
      }
    }
  }

  std::span<const Cell> path() const { return {path_.data() + first_, path_.data() + end_}; }

  bool OnPath(Cell cell) const {
    const int cost = LastCost(cell);
    return cost >= first_ && cost < end_ && path_[cost] == cell;
  }

  // Drops the path before `cell`, which is on it.
  void StartPathAt(Cell cell) { first_ = LastCost(cell); }

  // Drops the path from the first of `walls` on.
  void CutPath(std::span<const Cell> walls) {
    for (const Cell wall : walls) {
      if (OnPath(wall)) end_ = LastCost(wall);
    }
  }

  // Makes the path lead to `cell`, or empties it if that was not reached.
  void TracePath(Cell cell) {
    int cost = (*this)[cell].cost;
    const int intact = end_;
    end_ = cost == kFar ? first_ : cost + 1;
    if (cost == kFar) return;
    if (std::ssize(path_) < end_) path_.resize(end_);
    for (; cost >= intact || path_[cost] != cell; --cost) {
      path_[cost] = cell;
      if (cost == first_) break;
      cell = cell - kSteps[labels_[cell].arrival];
    }
  }

 private:
  void Forget(L& label) const {
    label = L();
    label.generation = generation_;
  }

  CellArray<L> labels_;
  uint16_t generation_ = 0;
  std::vector<Cell> path_;  // Only from `first_` to before `end_`.
  int first_ = 0;
  int end_ = 0;
};

}  // namespace keiro::baselines

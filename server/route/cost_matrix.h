#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/link_graph.h"
#include "server/grid/steps.h"

namespace keiro::route {

// The costs from some starts to some goals, filled a *line* at a time by one search each: row by
// row, or backward, column by column, whichever is fewer. Threads may fill different lines at once.
class CostMatrix {
 public:
  CostMatrix(std::vector<grid::Cell> starts, std::vector<grid::Cell> goals)
      : starts_(std::move(starts)),
        goals_(std::move(goals)),
        costs_(starts_.size() * goals_.size(), grid::kEndless) {}

  // Row after row. kEndless where there is no path.
  std::span<const grid::Cost> costs() const { return costs_; }

  grid::Flow flow() const { return by_rows() ? grid::Flow::kForward : grid::Flow::kBackward; }
  int lines() const { return static_cast<int>(by_rows() ? starts_.size() : goals_.size()); }
  grid::Cell SourceOf(int line) const { return (by_rows() ? starts_ : goals_)[line]; }
  // The other ends of every line.
  std::span<const grid::Cell> ends() const { return by_rows() ? goals_ : starts_; }
  grid::Cost& At(size_t line, size_t end) {
    return costs_[by_rows() ? line * goals_.size() + end : end * goals_.size() + line];
  }

 private:
  bool by_rows() const { return starts_.size() <= goals_.size(); }

  std::vector<grid::Cell> starts_;
  std::vector<grid::Cell> goals_;
  std::vector<grid::Cost> costs_;
};

}  // namespace keiro::route

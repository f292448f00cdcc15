#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tests/bench/baselines/flood.h"
#include "tests/bench/baselines/grid.h"
#include "tests/bench/baselines/tree.h"

namespace keiro::baselines {

// Tsugawa's method to the letter, as a Planner: a list of every shortest path, and on each cell the
// paths that cross it. A wall strikes those out, and the list is made again when none is left.
//
// Its memory grows with the number of paths, so it is for small maps.
class PathList {
 public:
  explicit PathList(const Grid& grid) : grid_(&grid), tree_(grid.extent()) {}

  void Plan(Cell start, Cell goal);
  bool OnPath(Cell cell) const;
  void Repair(std::span<const Cell> walls);
  std::span<const Cell> path() const { return path_; }

  // How many paths were last listed.
  size_t listed() const { return standing_.size(); }

 private:
  struct Range {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  struct Listing {
    std::vector<Cell> cells;         // Path after path.
    std::vector<uint32_t> crossing;  // Cell after cell, the numbers of the paths that cross it.
    CellArray<Range> ranges;         // Of `crossing`.
  };

  void ListPathsTo(Cell cell, std::vector<Cell>& cells);
  void Choose(size_t number);

  const Grid* grid_;
  Tree<> tree_;
  Flood flood_;
  Cell start_;
  Cell goal_;
  std::vector<Cell> draft_;                 // The path being listed.
  std::shared_ptr<const Listing> listing_;  // Shared, so that copies are cheap.
  std::vector<uint8_t> standing_;           // For each path, 1 until it is struck out.
  size_t chosen_ = 0;                       // The first that stands.
  std::span<const Cell> path_;
};

}  // namespace keiro::baselines

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tests/bench/baselines/grid.h"
#include "tests/bench/baselines/tree.h"

namespace keiro::baselines {

// D* Lite (Koenig and Likhachev) and Moving Target D* Lite (Sun, Yeoh and Koenig), each in its
// optimised form, as one Planner.
//
// Both keep an A* search from a root to a target, and mend only the costs that matter to the
// target. The first has its root at the goal. The second has it at the start, and adds a way to
// move it along the path.
class DStarLite {
 public:
  enum class Root { kGoal, kStart };

  // Which of two cells with the same estimate is expanded first. The published order settles every
  // shortest path, so it has detours ready; the deep one settles few cells, as a good A* does.
  enum class Ties { kPublished, kDeep };

  DStarLite(const Grid& grid, Root root, Ties ties)
      : grid_(&grid), root_end_(root), ties_(ties), tree_(grid.extent()) {}

  void Plan(Cell start, Cell goal);
  bool OnPath(Cell cell) const { return tree_.OnPath(cell); }
  void Repair(std::span<const Cell> walls);
  std::span<const Cell> path() const { return tree_.path(); }

  // Moves the root along the path, and the target anywhere. No wall may be waiting for Repair.
  // While the target is on the path too, there is no search.
  void Move(Cell start, Cell goal);

 private:
  // The papers' rhs is `cost`: one step more than the least `settled`, their g, of a neighbour.
  struct Vertex : Label {
    int settled = kFar;
  };

  struct Entry {
    uint64_t key = 0;
    Cell cell;

    friend bool operator>(const Entry& a, const Entry& b) { return a.key > b.key; }
  };

  void SetEnds(Cell start, Cell goal);
  void MoveRoot();
  void Search();
  void Settle(Cell cell);
  void Unsettle(Cell cell);
  void ChooseParent(Cell cell);
  void Enqueue(Cell cell);
  uint64_t Key(Cell cell);

  const Grid* grid_;
  Root root_end_;
  Ties ties_;
  Tree<Vertex> tree_;
  Cell root_;
  Cell target_;
  Cell tree_root_;  // Where the root was at the last search.
  int drift_ = 0;   // The papers' km: how far the target has moved.

  // A heap with an entry for each cell whose two costs differ, at its key or less. Other entries
  // are dropped when they come up.
  std::vector<Entry> open_;
  std::vector<Cell> fallen_;
};

}  // namespace keiro::baselines

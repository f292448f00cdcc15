#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/steps.h"
#include "server/pathset/block.h"

namespace keiro::pathset {

// A cell on a shortest path, with its cost from the start that the set was built for.
struct Point {
  grid::Cell cell;
  grid::Cost cost = 0;
};

// A part of a shortest path that is as short as it would be on an empty map.
struct Leg {
  Point from;
  grid::Cell to;
};

// The shortest paths between two cells, held as the blocks that they cross.
//
// A shortest path uses two kinds of step at a time, and changes to another two only at the corner
// of a wall. So the set is every walk that keeps to open cells, crosses blocks by their own steps,
// and passes from one block to another at a *joint*. Which cells are open is not stored, but read
// from the board whenever the set is used. So a wall removes exactly the paths through it at no
// cost, and whatever survives is still shortest. Immutable.
class PathSet {
 public:
  // Where a block holds a joint.
  struct Pin {
    uint32_t joint = 0;
    Place place;
  };

  // The set is complete if `legs` are the jumps of every shortest path. Fewer give a part of it.
  PathSet(grid::StepRule rule, std::span<const Leg> legs, bool complete);

  bool complete() const { return complete_; }
  size_t bytes() const;

  // Roughly from the start to the goal.
  std::span<const Block> blocks() const { return blocks_; }

  uint32_t joints() const { return joints_; }
  std::span<const Pin> PinsOf(size_t block) const {
    return {pins_.data() + first_pins_[block], pins_.data() + first_pins_[block + 1]};
  }

 private:
  std::vector<Block> blocks_;
  std::vector<uint32_t> first_pins_;  // By block, and one more.
  std::vector<Pin> pins_;
  uint32_t joints_ = 0;
  bool complete_;
};

}  // namespace keiro::pathset

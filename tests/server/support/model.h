// Random maps and edits for property tests, with the plain truth about them.

#pragma once

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "client/check/plain_grid.h"
#include "client/check/query.h"
#include "server/grid/change.h"
#include "server/grid/map.h"
#include "server/route/query.h"
#include "server/route/view.h"

namespace keiro::test {

inline constexpr std::array kEveryRule = {grid::StepRule::kStraightOnly,
                                          grid::StepRule::kBothSidesOpen,
                                          grid::StepRule::kOneSideOpen, grid::StepRule::kAnySides};

inline check::Point PointOf(grid::Voxel voxel) { return {voxel.x, voxel.y, voxel.z}; }
inline check::Status ToPlain(route::PathStatus status) {
  return static_cast<check::Status>(static_cast<int>(status) + 1);
}

class Dice {
 public:
  explicit Dice(int seed) : random_(seed) {}

  int Below(int limit) { return static_cast<int>(random_() % limit); }
  bool Percent(int chance) { return Below(100) < chance; }
  grid::Cell CellIn(grid::Extent extent) { return {Below(extent.width), Below(extent.height)}; }
  grid::Voxel VoxelIn(const grid::Shape& shape) {
    return {Below(shape.floor().width), Below(shape.floor().height), Below(shape.depth())};
  }
  const auto& OneOf(const auto& choices) {
    return choices[Below(static_cast<int>(choices.size()))];
  }

 private:
  std::mt19937 random_;
};

// A map of `.`, `S` and `#`, and whatever else is set, that applies edits by itself, without the
// engine.
class Model {
 public:
  // Noise and long walls, from none to too many to cross. `#` and `S` are `sparseness` times rarer
  // in the noise, to leave room for a large unit.
  Model(grid::Extent extent, Dice& dice, int depth = 1, int sparseness = 1);

  grid::Extent extent() const { return extent_; }
  const std::map<std::string, grid::Link>& links() const { return links_; }
  grid::Map ToMap(const grid::Profile& profile) const;  // Its terrain alone.
  check::PlainGrid ToPlainGrid(const grid::Profile& profile) const;

  // Mostly a cell or two, but each side is of any length with a chance of `percent_long`.
  grid::Rectangle AreaAtRandom(Dice& dice, int percent_long = 15) const;

  // Applies a few random changes to its cells, and returns them.
  std::vector<grid::Change> EditAtRandom(Dice& dice);

  // These apply the change that they return.
  grid::Change Block(grid::Rectangle area);
  grid::Change Open(grid::Rectangle area);
  grid::Change SetTerrain(grid::Rectangle area, char terrain);
  grid::Change PutLink(const grid::Link& link);
  grid::Change RemoveLink(const std::string& id);

 private:
  grid::Change ChangeAtRandom(Dice& dice);
  std::vector<int> IndicesOf(grid::Rectangle area) const;

  grid::Extent extent_;
  int depth_;
  std::string terrain_;
  std::vector<bool> blocked_;
  std::map<std::string, grid::Rectangle> obstacles_;
  std::map<std::string, grid::Link> links_;
};

// Does to the indexes what the background might have done by now, or nothing.
void Maintain(route::Indexes& indexes, const grid::Map& map, const grid::Profile& profile,
              Dice& dice);

// Whether `path` lists the ends and the turns of a walk that costs `least`.
testing::AssertionResult IsShortestWalk(const check::PlainGrid& plain, grid::Cell start,
                                        grid::Cell goal, std::span<const grid::Cell> path,
                                        double least);

// Whether `answer`, which costs `cost` in users' units, has the status and the cost that Dijkstra's
// algorithm gives, and waypoints that are the turns of a walk at that cost.
testing::AssertionResult IsExact(const check::PlainGrid& plain, grid::Cell start, grid::Cell goal,
                                 const route::Answer& answer, double cost);

}  // namespace keiro::test

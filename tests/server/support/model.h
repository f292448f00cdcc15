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
#include "server/grid/change.h"
#include "server/grid/map.h"
#include "server/route/query.h"
#include "server/route/view.h"

namespace keiro::test {

inline constexpr std::array kEveryRule = {grid::StepRule::kStraightOnly,
                                          grid::StepRule::kBothSidesOpen,
                                          grid::StepRule::kOneSideOpen, grid::StepRule::kAnySides};
inline constexpr std::array kEveryAlgorithm = {
    route::Algorithm::kAuto,      route::Algorithm::kAStar,          route::Algorithm::kJump,
    route::Algorithm::kPresearch, route::Algorithm::kPresearchSides, route::Algorithm::kLandmarks};

class Dice {
 public:
  explicit Dice(int seed) : random_(seed) {}

  int Below(int limit) { return static_cast<int>(random_() % limit); }
  bool Percent(int chance) { return Below(100) < chance; }
  grid::Cell CellIn(grid::Extent extent) { return {Below(extent.width), Below(extent.height)}; }

 private:
  std::mt19937 random_;
};

// A map of `.`, `S` and `#` that applies edits by itself, without the engine.
class Model {
 public:
  // Noise and long walls, from none to too many to cross.
  Model(grid::Extent extent, Dice& dice);

  grid::Extent extent() const { return extent_; }
  grid::Map ToMap(const grid::Profile& profile) const;
  check::PlainGrid ToPlainGrid(const grid::Profile& profile) const;

  // Applies a few random changes of any kind, and returns them.
  std::vector<grid::Change> EditAtRandom(Dice& dice);

  // These apply the change that they return.
  grid::Change Block(grid::Rectangle area);
  grid::Change Open(grid::Rectangle area);
  grid::Change SetTerrain(grid::Rectangle area, char terrain);

 private:
  grid::Change ChangeAtRandom(Dice& dice);
  std::vector<int> IndicesOf(grid::Rectangle area) const;

  grid::Extent extent_;
  std::string terrain_;
  std::vector<bool> blocked_;
  std::map<std::string, grid::Rectangle> obstacles_;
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

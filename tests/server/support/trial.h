// Every feature at once, at random, for property tests.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "client/check/plain_grid.h"
#include "server/grid/map.h"
#include "server/route/query.h"
#include "server/route/view.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"
#include "tests/support/patience.h"

namespace keiro::test {

// One unit on one map: any shape, motion, size, weights and links, and then any edits.
class Trial {
 public:
  explicit Trial(int seed);

  Dice& dice() { return dice_; }
  const grid::Map& map() const { return map_; }
  const grid::Shape& shape() const { return map_.shape(); }
  const std::string& unit() const { return unit_; }  // The name of its profile.
  grid::Rules rules() const { return grid::Rules::Of(map_, ProfileNamed(unit_)); }
  grid::Profile ProfileNamed(const std::string& name) const { return map_.Resolve({name}).value(); }

  const check::PlainGrid& plain() const { return plain_; }
  check::PlainGrid PlainFor(const std::string& profile) const {
    return model_.ToPlainGrid(ProfileNamed(profile));
  }

  // These make an edit, and return it. The first is of any kind, and may change the unit's rules.
  std::vector<grid::Change> EditAtRandom();
  std::vector<grid::Change> EditAt(grid::Voxel cell);

  // Goes back to any earlier version, so that the next edit forks from it.
  void Rewind();

  // One view, moved on to the map as it is, with indexes of any age or none.
  const route::View& Look();

  // Mostly where the unit can stand, and now and then anywhere on the map.
  grid::Voxel Somewhere();
  // The same, or rarely off the map.
  grid::Voxel Anywhere();
  std::vector<grid::Box> GoalsAtRandom();
  std::vector<grid::Box> AvoidAtRandom();
  double CostAtRandom();
  route::Terms TermsAtRandom();
  Question QuestionAtRandom();

  // The unit, its links and its map, drawn if that is small.
  std::string Describe() const;

 private:
  struct Stage {
    Model model;
    grid::Map map;
  };

  grid::Box BoxAt(grid::Voxel corner);
  grid::Change PutLinkAtRandom();
  grid::Change ChangeUnitAtRandom();
  std::vector<grid::Change> Apply(std::vector<grid::Change> changes);
  void Restate();

  Dice dice_;
  grid::Overrides first_;  // The unit, as it begins.
  std::string unit_;
  Model model_;
  grid::Map map_;
  bool odd_links_ = false;
  int link_ids_ = 0;
  std::vector<Stage> past_;

  check::PlainGrid plain_;
  std::vector<check::Point> positions_;
  route::Indexes indexes_;
  std::optional<route::View> view_;
};

// A profile of every trial's map, which sees through `#` but not through `S`.
inline constexpr const char* kSeer = "seer";

// Runs `test` on the trials of `count` seeds, times SeedFactor(), or until a few have failed.
void ForEachTrial(int count, absl::FunctionRef<void(Trial&)> test);

}  // namespace keiro::test

// What a profile comes to on one version of a map.

#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "server/grid/map.h"
#include "server/grid/profile.h"
#include "server/grid/shape.h"
#include "server/grid/steps.h"
#include "server/grid/terrain_set.h"

namespace keiro::grid {

// A weight in one byte. A heavier weight has a higher grade.
using Grade = uint8_t;
inline constexpr Grade kClosedGrade = 255;  // Also that of a position where a unit cannot stand.

// A profile's weights in the largest unit that makes every cost whole, which keeps costs small. The
// engine works in these units, and with equal weights and no links there is none but 1.
class ReducedWeights {
 public:
  // `link_divisor` divides the cost of every link, and is 0 if there are none.
  explicit ReducedWeights(const Profile& profile, Weight link_divisor = 0);

  // 0 for a terrain that cannot be entered.
  Cost operator[](Terrain terrain) const { return weights_[terrain]; }
  const TerrainSet& open() const { return open_; }
  Cost least() const { return least_; }
  Cost greatest() const { return greatest_; }
  bool uniform() const { return least_ == greatest_; }

  Grade GradeOf(Terrain terrain) const { return grades_[terrain]; }
  Cost WeightOf(Grade grade) const { return by_grade_[grade]; }
  // Whether each weight is its own grade.
  bool small() const { return greatest_ <= kClosedGrade; }

  Cost CostOf(const Link& link) const { return link.cost * kStraight / divisor_; }

  // An engine cost as users count it.
  double ToUserCost(Cost cost) const;
  // The greatest engine cost that is within a user's limit, give or take the rounding of root 2.
  Cost ToLimit(double user_cost) const;

  friend bool operator==(const ReducedWeights& a, const ReducedWeights& b) {
    return a.divisor_ == b.divisor_ && a.weights_ == b.weights_;
  }

 private:
  void AssignGrades();

  std::array<Weight, 256> weights_ = {};
  std::array<Grade, 256> grades_ = {};
  std::array<Weight, 256> by_grade_ = {};
  TerrainSet open_;
  Weight divisor_ = 0;
  Weight least_ = 1;
  Weight greatest_ = 1;
};

enum class Motion { kOnFloors, kFlying, kWalking };

inline Motion MotionOf(const Profile& profile) {
  if (profile.moves == 6 || profile.moves == 26) return Motion::kFlying;
  return profile.walking.has_value() ? Motion::kWalking : Motion::kOnFloors;
}

// Boards and indexes are made for one set of rules, and serve every version that has the same.
//
// A weight that no terrain of the map has ever had is left out, so a profile that knows of mud is
// as quick as any other until the map has some.
struct Rules {
  static Rules Of(const Map& map, const Profile& profile);

  // Whether every step costs its length, and nothing but steps on one floor leads anywhere.
  bool plain() const { return motion == Motion::kOnFloors && weights.uniform() && !linked; }

  // The cells that a unit covers at a position.
  Box BodyAt(Voxel position) const { return {position, position + reach}; }
  // The positions at which it covers some of `box`.
  Box PositionsOver(const Box& box) const { return {box.least - reach, box.most}; }

  // The length of the shortest way across `offset` where nothing is blocked.
  Cost FreeLength(Voxel offset) const;
  // What each cell of the longest, the middle and the shortest side of an offset adds to that.
  std::array<Cost, 3> LengthsBySide() const {
    return {kStraight, FreeLength({1, 1, 0}) - kStraight,
            FreeLength({1, 1, 1}) - FreeLength({1, 1, 0})};
  }

  // Fails if a search on a map of this shape could overflow a Cost.
  absl::Status CheckFits(const Shape& shape) const;

  friend bool operator==(const Rules&, const Rules&) = default;

  Motion motion;
  StepRule step;
  Voxel reach;      // From a unit's position to the far corner of its body.
  Walking walking;  // With kWalking.
  ReducedWeights weights;
  bool linked;          // Whether the map has links,
  std::string profile;  // and if so, the name that they may ask for.
};

[[gnu::always_inline]] inline Cost Rules::FreeLength(Voxel offset) const {
  if (motion == Motion::kOnFloors) return grid::FreeLength(step, {offset.x, offset.y});
  const auto [x, y, z] = Abs(offset);
  if (motion == Motion::kFlying && step == StepRule::kStraightOnly) return kStraight * (x + y + z);
  const int most = std::max({x, y, z});
  const int least = std::min({x, y, z});
  const int middle = x + y + z - most - least;
  return kSpaceDiagonal * least + kDiagonal * (middle - least) + kStraight * (most - middle);
}

}  // namespace keiro::grid

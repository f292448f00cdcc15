#include "server/grid/rules.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_format.h"

namespace keiro::grid {
namespace {

constexpr int kTerrains = 256;

Profile WithoutAbsentWeights(Profile profile, const Map& map) {
  absl::InlinedVector<Weight, 16> present;
  for (int terrain = 0; terrain < kTerrains; ++terrain) {
    if (map.terrains()[terrain]) present.push_back(profile.weights[terrain]);
  }
  for (Weight& weight : profile.weights) {
    if (weight != kUnknownTerrain && std::ranges::count(present, weight) == 0)
      weight = kUnknownTerrain;
  }
  return profile;
}

}  // namespace

ReducedWeights::ReducedWeights(const Profile& profile, Weight link_divisor)
    : weights_(profile.weights) {
  // A link's cost is multiplied by kStraight, which lets it be a sixteenth of the divisor.
  static_assert(kStraight % 16 == 0);
  int64_t divisor = int64_t{16} * link_divisor;
  for (Weight& weight : weights_) {
    if (weight == kBlockedTerrain) weight = 0;
    if (weight != 0) divisor = std::gcd(divisor, int64_t{weight});
  }
  const Weight heaviest = std::ranges::max(weights_);
  divisor_ = heaviest == 0 ? 1 : static_cast<Weight>(divisor);
  least_ = greatest_ = std::max<Weight>(heaviest / divisor_, 1);
  for (int terrain = 0; terrain < kTerrains; ++terrain) {
    Weight& weight = weights_[terrain];
    if (weight == 0) continue;
    open_.Add(static_cast<Terrain>(terrain));
    weight /= divisor_;
    least_ = std::min(least_, weight);
  }
  AssignGrades();
}

void ReducedWeights::AssignGrades() {
  for (int terrain = 0; terrain < kTerrains; ++terrain) {
    const Weight weight = weights_[terrain];
    if (weight == 0) continue;
    const auto lighter = [&](Weight other) { return other != 0 && other < weight; };
    grades_[terrain] =
        static_cast<Grade>(small() ? weight : std::ranges::count_if(weights_, lighter));
    by_grade_[grades_[terrain]] = weight;
  }
}

double ReducedWeights::ToUserCost(Cost cost) const {
  return static_cast<double>(cost) * divisor_ / (kStraight * kUnitWeight);
}

Cost ReducedWeights::ToLimit(double user_cost) const {
  const double cost = user_cost * (1 + 5e-7) * (kStraight * kUnitWeight) / divisor_;
  return cost < static_cast<double>(kEndless) ? static_cast<Cost>(cost) : kEndless;
}

Rules Rules::Of(const Map& map, const Profile& profile) {
  const Motion motion = MotionOf(profile);
  const Walking walking = motion == Motion::kWalking ? *profile.walking : Walking();
  const int height = motion == Motion::kFlying ? profile.size : walking.height;
  const bool linked = map.links().size() > 0;
  return {motion,
          profile.rule(),
          {profile.size - 1, profile.size - 1, height - 1},
          walking,
          ReducedWeights(WithoutAbsentWeights(profile, map), map.link_divisor()),
          linked,
          linked ? profile.name : ""};
}

absl::Status Rules::CheckFits(const Shape& shape) const {
  // A search adds a path, which enters each cell at most once, to a bound that is no greater.
  const Cost by_links = linked ? Cost{kMaxLinks} * kMaxWeight * kStraight : 0;
  const Cost longest_step =
      std::max(kDiagonal, FreeLength({1, 1, std::max({1, walking.step_up, walking.drop})}) *
                              static_cast<int>(motion != Motion::kOnFloors));
  const Cost limit = (kEndless - by_links) / (longest_step * shape.cells());
  if (weights.greatest() <= limit) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "costs on a map of %d cells could overflow: the largest weight is %d times the weights' "
      "common divisor, and the limit is %d; use smaller or rounder weights",
      shape.cells(), weights.greatest(), limit));
}

}  // namespace keiro::grid

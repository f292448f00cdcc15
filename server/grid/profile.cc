#include "server/grid/profile.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace keiro::grid {

std::string DescribeTerrain(Terrain terrain) {
  return absl::ascii_isprint(terrain) ? absl::StrFormat("\"%c\" (%d)", terrain, terrain)
                                      : absl::StrCat(terrain);
}

absl::StatusOr<Weight> ToWeight(double weight) {
  const double thousandths = std::round(weight * kUnitWeight);
  // Written so that NaN fails. The slack admits a weight that was once a 32-bit float.
  if (thousandths >= 1 && thousandths <= 1e9 &&
      std::abs(weight * kUnitWeight - thousandths) <= 1e-7 * thousandths) {
    return static_cast<Weight>(thousandths);
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "weight %.12g is not a number from 0.001 to 1000000 with at most three decimals", weight));
}

Profile Profile::Standard() {
  Profile profile;
  for (const Terrain terrain : std::string_view(".GS")) profile.weights[terrain] = kUnitWeight;
  for (const Terrain terrain : std::string_view("#@OTW"))
    profile.weights[terrain] = kBlockedTerrain;
  return profile;
}

StepRule Profile::rule() const {
  if (moves == 4) return StepRule::kStraightOnly;
  if (corners == Corners::kNever) return StepRule::kBothSidesOpen;
  return corners == Corners::kOne ? StepRule::kOneSideOpen : StepRule::kAnySides;
}

ReducedWeights::ReducedWeights(const Profile& profile) : weights_(profile.weights) {
  for (Weight& weight : weights_) {
    if (weight == kBlockedTerrain) weight = 0;
    divisor_ = std::gcd(divisor_, weight);
  }
  for (size_t terrain = 0; terrain < weights_.size(); ++terrain) {
    Weight& weight = weights_[terrain];
    if (weight == 0) continue;
    open_.Add(static_cast<Terrain>(terrain));
    weight /= divisor_;
    least_ = std::min(least_, weight);
    greatest_ = std::max(greatest_, weight);
  }
}

double ReducedWeights::ToUserCost(Cost cost) const {
  return static_cast<double>(cost) * divisor_ / (kStraight * kUnitWeight);
}

absl::Status ReducedWeights::CheckFits(Extent extent) const {
  // A search adds a path, which enters each cell at most once, to a bound that is no greater.
  const Cost limit = std::numeric_limits<Cost>::max() / (2 * kDiagonal * extent.cells());
  if (greatest_ <= limit) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "costs on a map of %d cells could overflow: the largest weight is %d times the weights' "
      "common divisor, and the limit is %d; use smaller or rounder weights",
      extent.cells(), greatest_, limit));
}

}  // namespace keiro::grid

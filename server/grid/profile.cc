#include "server/grid/profile.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace keiro::grid {

std::string DescribeTerrain(Terrain terrain) {
  return absl::ascii_isprint(terrain) ? absl::StrFormat("\"%c\" (%d)", terrain, terrain)
                                      : absl::StrCat(terrain);
}

absl::StatusOr<Weight> ToWeight(double weight, const char* what) {
  const double thousandths = std::round(weight * kUnitWeight);
  // Written so that NaN fails. The slack admits a weight that was once a 32-bit float.
  if (thousandths >= 1 && thousandths <= kMaxWeight &&
      std::abs(weight * kUnitWeight - thousandths) <= 1e-7 * thousandths) {
    return static_cast<Weight>(thousandths);
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s %.12g is not a number from 0.001 to 1000000 with at most three decimals", what, weight));
}

Profile Profile::Standard() {
  Profile profile;
  for (const Terrain terrain : std::string_view(".GS")) profile.weights[terrain] = kUnitWeight;
  for (const Terrain terrain : std::string_view("#@OTW"))
    profile.weights[terrain] = kBlockedTerrain;
  return profile;
}

StepRule Profile::rule() const {
  if (moves == 4 || moves == 6) return StepRule::kStraightOnly;
  if (corners == Corners::kNever) return StepRule::kBothSidesOpen;
  return corners == Corners::kOne ? StepRule::kOneSideOpen : StepRule::kAnySides;
}

TerrainSet Profile::Enterable() const {
  TerrainSet terrains;
  for (size_t terrain = 0; terrain < weights.size(); ++terrain) {
    if (CanEnter(static_cast<Terrain>(terrain))) terrains.Add(static_cast<Terrain>(terrain));
  }
  return terrains;
}

}  // namespace keiro::grid

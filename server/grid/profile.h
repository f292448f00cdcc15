#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/grid/cell.h"
#include "server/grid/steps.h"
#include "server/grid/terrain_set.h"

namespace keiro::grid {

// `"x" (120)` for a printable terrain, and the number alone for any other.
std::string DescribeTerrain(Terrain terrain);

// The price of entering a terrain, in thousandths, or one of the two marks below.
using Weight = uint32_t;
inline constexpr Weight kUnknownTerrain = 0;
inline constexpr Weight kBlockedTerrain = std::numeric_limits<Weight>::max();
inline constexpr Weight kUnitWeight = 1000;

// Fails unless `weight` is from 0.001 to 1,000,000 with at most three decimals.
absl::StatusOr<Weight> ToWeight(double weight);

// How many of the two cells beside a diagonal step may be blocked: none, one or both.
enum class Corners { kNever, kOne, kAlways };

// How a kind of unit moves.
struct Profile {
  // 8 moves and no corner cutting; `.GS` open and `#@OTW` blocked.
  static Profile Standard();

  int moves = 8;
  Corners corners = Corners::kNever;
  std::array<Weight, 256> weights = {};

  StepRule rule() const;
  bool Knows(Terrain terrain) const { return weights[terrain] != kUnknownTerrain; }
  bool CanEnter(Terrain terrain) const {
    return Knows(terrain) && weights[terrain] != kBlockedTerrain;
  }

  friend bool operator==(const Profile&, const Profile&) = default;
};

// A profile's weights divided by their greatest common divisor, which keeps costs small. The engine
// works in these units, and a profile whose weights are all equal has none but 1.
class ReducedWeights {
 public:
  explicit ReducedWeights(const Profile& profile);

  // 0 for a terrain that cannot be entered.
  Cost operator[](Terrain terrain) const { return weights_[terrain]; }
  const TerrainSet& open() const { return open_; }
  Cost least() const { return least_; }
  bool uniform() const { return greatest_ == 1; }

  // An engine cost as users count it.
  double ToUserCost(Cost cost) const;

  // Fails if a search on a map of this size could overflow a Cost.
  absl::Status CheckFits(Extent extent) const;

 private:
  std::array<Weight, 256> weights_ = {};
  TerrainSet open_;
  Weight divisor_ = 0;
  Weight least_ = kBlockedTerrain;
  Weight greatest_ = 1;
};

}  // namespace keiro::grid

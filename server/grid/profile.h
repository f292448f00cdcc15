#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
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
inline constexpr Weight kMaxWeight = 1'000'000 * kUnitWeight;

// Fails unless `weight` is from 0.001 to 1,000,000 with at most three decimals.
absl::StatusOr<Weight> ToWeight(double weight, const char* what = "weight");

// How many of the two cells beside a diagonal step may be blocked: none, one or both.
enum class Corners { kNever, kOne, kAlways };

// How a unit walks among voxels.
struct Walking {
  int height = 1;
  int step_up = 0;
  int drop = 0;

  friend bool operator==(const Walking&, const Walking&) = default;
};

inline constexpr int kMaxUnitSize = 32;  // And height.
inline constexpr int kMaxClimb = 255;    // And drop.
inline constexpr const char* kDefaultProfile = "default";

// How a kind of unit moves.
struct Profile {
  // 8 moves and no corner cutting; `.GS` open and `#@OTW` blocked.
  static Profile Standard();

  int moves = 8;  // 4 or 8, or flying, 6 or 26.
  Corners corners = Corners::kNever;
  std::array<Weight, 256> weights = {};
  int size = 1;
  std::optional<Walking> walking = std::nullopt;
  std::string name = kDefaultProfile;

  StepRule rule() const;
  bool Knows(Terrain terrain) const { return weights[terrain] != kUnknownTerrain; }
  bool CanEnter(Terrain terrain) const {
    return Knows(terrain) && weights[terrain] != kBlockedTerrain;
  }
  TerrainSet Enterable() const;

  friend bool operator==(const Profile&, const Profile&) = default;
};

// A profile by name, and what to change of it.
struct Overrides {
  std::string name = kDefaultProfile;
  std::optional<int> moves = std::nullopt;
  std::optional<Corners> corners = std::nullopt;
  std::array<Weight, 256> weights = {};  // kUnknownTerrain changes nothing.
  std::optional<int> size = std::nullopt;
  std::optional<Walking> walking = std::nullopt;

  friend bool operator==(const Overrides&, const Overrides&) = default;

  // Changes a Profile, or other Overrides, in whatever these set.
  template <typename Settings>
  Settings AppliedTo(Settings settings) const {
    settings.name = name;
    if (moves.has_value()) settings.moves = *moves;
    if (corners.has_value()) settings.corners = *corners;
    if (size.has_value()) settings.size = *size;
    if (walking.has_value()) settings.walking = walking;
    for (size_t terrain = 0; terrain < weights.size(); ++terrain) {
      const Weight weight = weights[terrain];
      settings.weights[terrain] = weight == kUnknownTerrain ? settings.weights[terrain] : weight;
    }
    return settings;
  }
};

}  // namespace keiro::grid

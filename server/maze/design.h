// What a designer wants of a maze.

#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/maze/direction.h"
#include "server/maze/features.h"

namespace keiro::maze {

struct Range {
  Feature feature;
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();

  // How far the feature lies outside it.
  double Miss(const Features& features) const {
    return std::max({0.0, least - features[feature], features[feature] - most});
  }
};

using Design = std::vector<Range>;

inline bool Fits(const Features& features, const Design& design) {
  return std::ranges::all_of(design, [&](const Range& range) { return range.Miss(features) == 0; });
}

absl::StatusOr<Feature> FeatureNamed(absl::string_view name);

// What a feature lies within, for every perfect maze of these rooms between its corners. Not every
// value within it need be possible.
Range BoundsOf(Feature feature, Voxel rooms);

// Fails unless there is one range at most for each feature, and each has a value within its bounds.
absl::Status CheckDesign(const Design& design, Voxel rooms);

}  // namespace keiro::maze

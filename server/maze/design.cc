#include "server/maze/design.h"

#include <cmath>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/grid/status_macros.h"

namespace keiro::maze {
namespace {

// Its values lie this far apart, from its least on. 0 if they need not.
double StrideOf(Feature feature) {
  switch (feature) {
    case kLeftSizeStd:
    case kRightSizeStd:
    case kSizeRatio:
    case kCountRatio:
      return 0;
    case kSolutionLength:  // A detour goes at least one room out, and one back.
      return 4;
    case kLeftSize:  // A room, and its door.
    case kRightSize:
      return 2;
    default:
      return 1;
  }
}

absl::Status CheckRange(const Range& range, Voxel rooms) {
  const auto bound = [](double value) { return std::isinf(value) ? "" : absl::StrCat(value); };
  const std::string wanted = absl::StrCat(kFeatureNames[range.feature], " cannot be ",
                                          bound(range.least), "..", bound(range.most));
  if (std::isnan(range.least) || std::isnan(range.most) || range.least > range.most)
    return absl::InvalidArgumentError(wanted + ": give two numbers, the least first");
  const Range bounds = BoundsOf(range.feature, rooms);
  const double stride = StrideOf(range.feature);
  double least = std::max(range.least, bounds.least);
  if (stride > 0) least = bounds.least + stride * std::ceil((least - bounds.least) / stride);
  if (least <= std::min(range.most, bounds.most)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s: in a %dx%d maze it lies from %.10g to %.10g%s", wanted, 2 * rooms.x - 1, 2 * rooms.y - 1,
      bounds.least, bounds.most, stride > 0 ? absl::StrCat(", in steps of ", stride) : ""));
}

}  // namespace

absl::StatusOr<Feature> FeatureNamed(absl::string_view name) {
  const auto* const found = std::ranges::find(kFeatureNames, name);
  if (found != kFeatureNames.end()) return static_cast<Feature>(found - kFeatureNames.begin());
  return absl::InvalidArgumentError(
      absl::StrFormat("there is no feature \"%s\"; the features are %s",
                      absl::CHexEscape(name.substr(0, 64)), absl::StrJoin(kFeatureNames, ", ")));
}

Range BoundsOf(Feature feature, Voxel rooms) {
  const double count = 1.0 * rooms.x * rooms.y;
  const double cells = 2 * count - 1;
  const double shortest = 2.0 * (rooms.x + rooms.y) - 3;
  const double off_solution = cells - shortest;
  const double most_branches = off_solution / 2;
  const double forks = std::max(count - 2, 0.0);
  const double bends = rooms.x > 1 && rooms.y > 1 ? 1 : 0;
  switch (feature) {
    case kStraight:  // Every door is.
      return {feature, count - 1, count - 1 + forks};
    case kTurn:
      return {feature, 0, forks};
    case kTJunction:  // A tree has two dead ends, one more for each T, and two for each cross.
      return {feature, 0, std::floor(forks / 2)};
    case kCross:
      return {feature, 0, std::floor(forks / 3)};
    case kDeadEnd:
      return {feature, std::min(count, 2.0), std::min(count, 2 + std::floor(2 * forks / 3))};
    case kSolutionLength:
      return {feature, shortest, cells};
    case kSolutionTurns:
      return {feature, bends, forks};
    case kPerimeterSum:
    case kLeftSize:
    case kRightSize:
      return {feature, 0, off_solution};
    case kAdjacentBranches:  // Each pair takes a cell of wall, and a pillar can serve two.
      return {feature, 0, 3.0 * (rooms.x - 1) * (rooms.y - 1)};
    case kLeftCount:
    case kRightCount:
      return {feature, 0, most_branches};
    case kLeftSizeStd:
    case kRightSizeStd:
      return {feature, 0, off_solution / 2};
    case kSizeRatio:
    case kCountRatio:
      break;
  }
  return {feature, -0.5, 0.5};
}

absl::Status CheckDesign(const Design& design, Voxel rooms) {
  if (design.empty()) return absl::InvalidArgumentError("give a range for at least one feature");
  for (const Range& range : design) {
    if (std::ranges::count(design, range.feature, &Range::feature) > 1) {
      return absl::InvalidArgumentError(
          absl::StrCat(kFeatureNames[range.feature], " has two ranges; give one"));
    }
    KEIRO_RETURN_IF_ERROR(CheckRange(range, rooms));
  }
  return absl::OkStatus();
}

}  // namespace keiro::maze

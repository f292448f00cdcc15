#include "server/presearch/landmark_sources.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace keiro::presearch {
namespace {

using grid::Cell;
using grid::Node;

// The best cell of each region, given the best of each run as `best_of(first, end)`: its node and
// its score.
template <typename BestOf>
std::vector<Node> BestOfEachRegion(const grid::RegionLabels& regions, BestOf best_of) {
  std::vector<Node> best(regions.count());
  std::vector<double> scores(regions.count(), std::numeric_limits<double>::lowest());
  regions.ForEachRun([&](Node first, Node end, uint32_t region) {
    const auto [node, score] = best_of(first, end);
    if (score <= scores[region]) return;
    scores[region] = score;
    best[region] = node;
  });
  return best;
}

}  // namespace

Cell Anchor(grid::Extent extent, int anchor) {
  // In halves of the map, from the bottom left as in the paper.
  constexpr std::array<Cell, kAnchors> kHalves = {
      {{0, 2}, {2, 2}, {2, 0}, {0, 0}, {1, 2}, {2, 1}, {1, 0}, {0, 1}}};
  return {kHalves[anchor].x * (extent.width - 1) / 2, kHalves[anchor].y * (extent.height - 1) / 2};
}

std::vector<Node> NearestTo(Cell cell, const grid::RegionLabels& regions) {
  return BestOfEachRegion(regions, [&](Node first, Node end) {
    const Cell offset = cell - regions.open().layout().CellOf(first);
    const int along = std::clamp(offset.x, 0, static_cast<int>(end - first) - 1);
    const double dx = offset.x - along;
    const double dy = offset.y;
    return std::pair(first + along, -(dx * dx + dy * dy));
  });
}

std::vector<Node> Highest(std::span<const float> scores, const grid::RegionLabels& regions) {
  return BestOfEachRegion(regions, [&](Node first, Node end) {
    const auto best = std::max_element(scores.begin() + first, scores.begin() + end);
    return std::pair(static_cast<Node>(best - scores.begin()), double{*best});
  });
}

}  // namespace keiro::presearch

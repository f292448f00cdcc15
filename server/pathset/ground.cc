#include "server/pathset/ground.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <utility>

namespace keiro::pathset {
namespace {

using grid::Node;

// Each patch costs the square of its rim.
constexpr int64_t kMostUncoveredCells = 2048;
constexpr size_t kLongestRim = 128;

}  // namespace

Ground::Ground(grid::Bitboard open, grid::StepRule rule, const presearch::Landmarks* landmarks)
    : open_(std::move(open)), rule_(rule), landmarks_(landmarks) {
  if (landmarks == nullptr || open_.CountMissingFrom(landmarks->covered()) > kMostUncoveredCells) {
    landmarks_ = nullptr;
    return;
  }
  errors_.resize(landmarks->count());
  open_.ForEachMissingFrom(landmarks->covered(), [&](Node node) {
    if (landmarks_ != nullptr && !patches_.contains(node)) AddPatch(node);
  });
}

void Ground::AddPatch(Node first) {
  const grid::Layout& layout = open_.layout();
  patches_[first] = rims_.size();
  std::vector<Node> rim;
  for (std::vector<Node> stack = {first}; !stack.empty();) {
    const Node node = stack.back();
    stack.pop_back();
    for (const grid::Cell step : grid::kSteps) {
      const Node beside = node + layout.OffsetOf(step);
      if (!open_.Has(beside)) continue;
      if (!landmarks_->covered().Has(beside)) {
        if (patches_.try_emplace(beside, rims_.size()).second) stack.push_back(beside);
      } else if (std::ranges::count(rim, beside) == 0) {
        rim.push_back(beside);
      }
    }
  }
  if (rim.size() > kLongestRim) {
    landmarks_ = nullptr;
    return;
  }
  std::vector<grid::Cost> excess(errors_.size());
  for (size_t a = 0; a < rim.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const grid::Cost across = FreeLength(rule_, layout.CellOf(rim[a]) - layout.CellOf(rim[b]));
      if (landmarks_->Bound(rim[a], rim[b]) <= across) continue;
      for (int index = 0; index < std::ssize(excess); ++index) {
        const grid::Cost change =
            std::abs(landmarks_->CostAt(index, rim[a]) - landmarks_->CostAt(index, rim[b]));
        excess[index] = std::max(excess[index], change - across);
      }
    }
  }
  std::ranges::transform(errors_, excess, errors_.begin(), std::plus<>());
  rims_.push_back(std::move(rim));
}

}  // namespace keiro::pathset

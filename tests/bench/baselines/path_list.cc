#include "tests/bench/baselines/path_list.h"

#include <algorithm>
#include <utility>

namespace keiro::baselines {

void PathList::Plan(Cell start, Cell goal) {
  start_ = start;
  goal_ = goal;
  tree_.Reset(start);
  flood_.Spread(*grid_, tree_, {&start, 1}, goal);

  Listing listing = {{}, {}, CellArray<Range>(grid_->extent())};
  draft_.resize(tree_[goal].cost == kFar ? 0 : tree_[goal].cost + 1);
  if (!draft_.empty()) ListPathsTo(goal, listing.cells);
  standing_.assign(draft_.empty() ? 0 : listing.cells.size() / draft_.size(), 1);

  // A counting sort of the paths' numbers by cell.
  for (const Cell cell : listing.cells) ++listing.ranges[cell].end;
  uint32_t total = 0;
  for (Range& range : listing.ranges) total += std::exchange(range, {total, total}).end;
  listing.crossing.resize(total);
  for (uint32_t number = 0; number < standing_.size(); ++number) {
    for (const Cell cell : std::span(listing.cells).subspan(number * draft_.size(), draft_.size()))
      listing.crossing[listing.ranges[cell].end++] = number;
  }
  listing_ = std::make_shared<const Listing>(std::move(listing));
  Choose(0);
}

bool PathList::OnPath(Cell cell) const {
  const size_t cost = tree_.LastCost(cell);
  return cost < path_.size() && path_[cost] == cell;
}

void PathList::Repair(std::span<const Cell> walls) {
  uint8_t* const standing = standing_.data();
  for (const Cell wall : walls) {
    const auto [begin, end] = listing_->ranges[wall];
    for (const uint32_t number : std::span(listing_->crossing).subspan(begin, end - begin))
      standing[number] = 0;
  }
  const auto survivor = std::find(standing_.begin() + chosen_, standing_.end(), 1);
  if (survivor == standing_.end()) return Plan(start_, goal_);
  Choose(survivor - standing_.begin());
}

// Lists every path that reaches `cell` and goes on as the draft does.
void PathList::ListPathsTo(Cell cell, std::vector<Cell>& cells) {
  const int cost = tree_[cell].cost;
  draft_[cost] = cell;
  if (cost == 0) cells.insert(cells.end(), draft_.begin(), draft_.end());
  ForEachNeighbour(*grid_, cell, [&](Cell before, int /*direction*/) {
    if (tree_[before].cost == cost - 1) ListPathsTo(before, cells);
  });
}

void PathList::Choose(size_t number) {
  chosen_ = number;
  path_ = std::span(listing_->cells).subspan(number * draft_.size(), draft_.size());
}

}  // namespace keiro::baselines

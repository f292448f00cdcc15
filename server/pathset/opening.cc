#include "server/pathset/opening.h"

#include <array>
#include <bitset>
#include <cstdlib>
#include <limits>

namespace keiro::pathset {
namespace {

using grid::Cell;
using grid::Cost;
using grid::Directions;
using grid::kSteps;
using grid::Node;

constexpr Cost kFar = std::numeric_limits<Cost>::max() / 8;

// The distances among nine cells: the neighbours by direction, and then the centre.
using Distances = std::array<std::array<Cost, 9>, 9>;

Distances DistancesAmong(grid::StepRule rule, unsigned open) {
  const auto index_of = [](Cell cell) {
    return std::abs(cell.x) > 1 || std::abs(cell.y) > 1 ? 9 : grid::DirectionOf(cell);
  };
  Distances distances;
  for (int from = 0; from < 9; ++from) {
    distances[from].fill(kFar);
    distances[from][from] = 0;
    const Cell cell = from < 8 ? kSteps[from] : Cell();
    Directions around = 0;
    for (int way = 0; way < 8; ++way) around |= (open >> index_of(cell + kSteps[way]) & 1) << way;
    for (int way = 0; way < 8 && (open >> from & 1) != 0; ++way) {
      if ((LegalSteps(rule, around) & grid::Only(way)) == 0) continue;
      distances[from][index_of(cell + kSteps[way])] = FreeLength(rule, kSteps[way]);
    }
  }
  for (int via = 0; via < 9; ++via) {
    for (auto& from : distances) {
      for (int to = 0; to < 9; ++to) from[to] = std::min(from[to], from[via] + distances[via][to]);
    }
  }
  return distances;
}

std::bitset<256> TabulateShortcuts(grid::StepRule rule) {
  std::bitset<256> table;
  for (Directions around = 0; around < table.size(); ++around) {
    const Distances before = DistancesAmong(rule, around);
    const Distances after = DistancesAmong(rule, around | 1 << 8);
    for (int from = 0; from < 8; ++from) {
      if (!std::equal(before[from].begin(), before[from].end() - 1, after[from].begin()))
        table.set(around);
    }
  }
  return table;
}

}  // namespace

bool MakesShortcut(grid::StepRule rule, Directions open_neighbours) {
  using grid::StepRule;
  static const std::array tables = {
      TabulateShortcuts(StepRule::kStraightOnly), TabulateShortcuts(StepRule::kBothSidesOpen),
      TabulateShortcuts(StepRule::kOneSideOpen), TabulateShortcuts(StepRule::kAnySides)};
  return tables[static_cast<int>(rule)][open_neighbours];
}

Opening::Opening(const Ground& ground, std::span<const Cell> cells)
    : ground_(ground),
      cells_(cells),
      slack_(2 * grid::kStraight - FreeLength(ground.rule(), {1, 1})),
      least_(cells.front()),
      most_(cells.front()) {
  for (const Cell cell : cells) {
    least_ = {std::min(least_.x, cell.x), std::min(least_.y, cell.y)};
    most_ = {std::max(most_.x, cell.x), std::max(most_.y, cell.y)};
  }
  const presearch::Landmarks* landmarks = ground.landmarks();
  if (landmarks == nullptr) return;

  // A path arrives at a covered cell of the opening, or at the rim of an uncovered one's patch.
  // From there it is at least as long as on an empty map.
  ranges_.assign(landmarks->count(), {kFar, -kFar});
  const grid::Layout& layout = ground.open().layout();
  const auto include = [&](Node node) {
    const Cost rest = FreeLengthTo(layout.CellOf(node));
    for (int index = 0; index < landmarks->count(); ++index) {
      auto& [low, high] = ranges_[index];
      low = std::min(low, landmarks->CostAt(index, node) + rest - ground.ErrorOf(index));
      high = std::max(high, landmarks->CostAt(index, node) - rest + ground.ErrorOf(index));
    }
  };
  for (const Cell cell : cells) {
    const Node node = layout.NodeOf(cell);
    std::ranges::for_each(landmarks->covered().Has(node) ? std::span(&node, 1) : ground.RimOf(node),
                          include);
  }
}

void Opening::Flood(search::FlatCosts& costs) const {
  const grid::Layout& layout = ground_.open().layout();
  costs.costs.assign(layout.nodes(), search::FlatCosts::kUnreached);
  std::vector<Node> sources;
  for (const Cell cell : cells_) costs.Set(sources.emplace_back(layout.NodeOf(cell)), 0);
  search::Flood(ground_.open(), ground_.rule()).Spread(sources, costs);
}

Cost Opening::FloodedBound(const search::FlatCosts& costs, Cell start, Cell goal) const {
  const grid::Layout& layout = ground_.open().layout();
  return costs.Get(layout.NodeOf(start)) + costs.Get(layout.NodeOf(goal)) - slack_;
}

Cost Opening::LandmarkLengthTo(Cell cell) const {
  Cost length = FreeLengthTo(cell);
  const presearch::Landmarks* landmarks = ground_.landmarks();
  const Node node = ground_.open().layout().NodeOf(cell);
  if (landmarks == nullptr || !landmarks->covered().Has(node)) return length;
  for (int index = 0; index < landmarks->count(); ++index) {
    const Cost cost = landmarks->CostAt(index, node);
    length = std::max({length, ranges_[index].low - cost, cost - ranges_[index].high});
  }
  return length;
}

}  // namespace keiro::pathset

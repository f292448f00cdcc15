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
constexpr int64_t kMostUncoveredCells = 1024;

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
      if (!std::equal(&before[from][0], &before[from][8], &after[from][0])) table.set(around);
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

std::optional<std::vector<Node>> LandmarkExits(const route::View& view) {
  const presearch::Landmarks* landmarks = view.indexes().landmarks.get();
  if (landmarks == nullptr || view.uncovered() > kMostUncoveredCells) return std::nullopt;
  std::vector<Node> exits;
  if (view.uncovered() == 0) return exits;
  const grid::Bitboard& open = view.board().open();
  open.ForEachMissingFrom(landmarks->covered(), [&](Node node) {
    for (const Cell step : kSteps) {
      const Node neighbour = node + open.layout().OffsetOf(step);
      if (open.Has(neighbour) && landmarks->covered().Has(neighbour)) exits.push_back(neighbour);
    }
  });
  return exits;
}

Opening::Opening(const route::View& view, std::span<const Cell> cells,
                 const std::optional<std::vector<Node>>& exits)
    : rule_(view.board().rule()),
      slack_(2 * grid::kStraight - FreeLength(rule_, {1, 1})),
      least_(cells.front()),
      most_(cells.front()) {
  for (const Cell cell : cells) {
    least_ = {std::min(least_.x, cell.x), std::min(least_.y, cell.y)};
    most_ = {std::max(most_.x, cell.x), std::max(most_.y, cell.y)};
  }
  if (!exits.has_value()) return;

  // A path to the opening keeps to covered cells, where the landmarks hold, until it arrives or
  // takes an exit. From an exit it is at least as long as on an empty map.
  landmarks_ = view.indexes().landmarks.get();
  ranges_.assign(landmarks_->count(), {kFar, -kFar});
  const grid::Layout& layout = view.board().layout();
  const auto include = [&](Node node) {
    const Cost rest = FreeLengthTo(layout.CellOf(node));
    for (int index = 0; index < landmarks_->count(); ++index) {
      auto& [low, high] = ranges_[index];
      low = std::min(low, landmarks_->CostAt(index, node) + rest);
      high = std::max(high, landmarks_->CostAt(index, node) - rest);
    }
  };
  std::ranges::for_each(*exits, include);
  for (const Cell cell : cells) {
    if (landmarks_->covered().Has(layout.NodeOf(cell))) include(layout.NodeOf(cell));
  }
}

void Opening::Flood(const grid::Board& board, std::span<const Cell> cells,
                    search::FlatCosts& costs) const {
  costs.costs.assign(board.layout().nodes(), search::FlatCosts::kUnreached);
  std::vector<Node> sources;
  for (const Cell cell : cells) costs.Set(sources.emplace_back(board.layout().NodeOf(cell)), 0);
  search::Flood(board.open(), rule_).Spread(sources, costs);
}

Cost Opening::ExactBound(const grid::Board& board, const search::FlatCosts& costs, Cell start,
                         Cell goal) const {
  return costs.Get(board.layout().NodeOf(start)) + costs.Get(board.layout().NodeOf(goal)) - slack_;
}

Cost Opening::LandmarkLengthTo(Cell cell) const {
  Cost length = FreeLengthTo(cell);
  if (landmarks_ == nullptr) return length;
  const Node node = landmarks_->covered().layout().NodeOf(cell);
  if (!landmarks_->covered().Has(node)) return length;
  for (int index = 0; index < landmarks_->count(); ++index) {
    const Cost cost = landmarks_->CostAt(index, node);
    length = std::max({length, ranges_[index].low - cost, cost - ranges_[index].high});
  }
  return length;
}

}  // namespace keiro::pathset

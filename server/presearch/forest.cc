#include "server/presearch/forest.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "server/search/waypoints.h"

namespace keiro::presearch {

using grid::Cell;
using grid::Node;

std::optional<Forest> Forest::Build(const grid::Board& board, Allowance allowance) {
  const grid::Layout& layout = board.layout();
  allowance.Hold(layout.nodes() * kBytesPerNode);
  if (allowance.exhausted()) return std::nullopt;
  Forest forest;
  std::vector<uint32_t>& depths = forest.depths_;
  depths.resize(layout.nodes());
  forest.steps_.resize(layout.nodes());

  bool failed = false;
  std::vector<Node> stack;
  board.open().ForEach([&](Node root) {
    if (failed || depths[root] != 0) return;
    depths[root] = 1;
    for (stack.push_back(root); !stack.empty() && !failed; failed |= allowance.exhausted()) {
      const Node node = stack.back();
      stack.pop_back();
      grid::Directions ways = LegalSteps(board.rule(), board.open().Around(node));
      if (node != root) ways &= ~grid::Only(forest.steps_[node]);
      for (; ways != 0; ways &= ways - 1) {
        const int direction = std::countr_zero(ways);
        const Node child = node + layout.OffsetOf(grid::kSteps[direction]);
        failed |= depths[child] != 0;
        depths[child] = depths[node] + 1;
        forest.steps_[child] = static_cast<uint8_t>((direction + 4) % 8);
        stack.push_back(child);
      }
    }
  });
  return failed ? std::nullopt : std::optional(std::move(forest));
}

std::optional<grid::Cost> Forest::FindPath(const grid::Board& board, Cell start, Cell goal,
                                           std::vector<Cell>& back,
                                           std::vector<Cell>& waypoints) const {
  std::array<int, 8> offsets = {};
  for (int direction = 0; direction < 8; ++direction)
    offsets[direction] = board.layout().OffsetOf(grid::kSteps[direction]);

  // It notes every cell that it leaves, and keeps the note if it turned: a maze defeats prediction.
  struct Climber {
    std::vector<Cell>& turns;
    Cell cell;
    Node node;
    size_t count = 0;
    uint32_t heading = 8;
  };
  int64_t steps = 0;
  int64_t diagonals = 0;
  const auto climb = [&](Climber& climber) {
    const uint32_t direction = steps_[climber.node];
    if (climber.count == climber.turns.size()) climber.turns.resize(2 * climber.count + 16);
    climber.turns[climber.count] = climber.cell;
    climber.count += static_cast<size_t>(direction != climber.heading);
    climber.heading = direction;
    climber.cell = climber.cell + grid::kSteps[direction];
    climber.node += offsets[direction];
    ++steps;
    diagonals += direction % 2;
  };
  Climber a = {waypoints, start, board.layout().NodeOf(start)};
  Climber b = {back, goal, board.layout().NodeOf(goal)};
  uint32_t depth = std::min(depths_[a.node], depths_[b.node]);
  for (uint32_t left = depths_[a.node] - depth; left > 0; --left) climb(a);
  for (uint32_t left = depths_[b.node] - depth; left > 0; --left) climb(b);
  for (; a.node != b.node; --depth) {
    if (depth == 1) return std::nullopt;
    climb(a);
    climb(b);
  }
  waypoints.resize(a.count);
  waypoints.push_back(a.cell);
  waypoints.insert(waypoints.end(), back.rend() - static_cast<ptrdiff_t>(b.count), back.rend());
  search::Straighten(waypoints, a.count);
  return (steps - diagonals) * grid::kStraight + diagonals * grid::kDiagonal;
}

}  // namespace keiro::presearch

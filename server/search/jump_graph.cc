#include "server/search/jump_graph.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace keiro::search {
namespace {

using grid::Cell;
using grid::Directions;
using grid::kSteps;
using grid::Only;
using grid::StepRule;

// The turns that only a wall makes worth taking, for a path that came to a cell along `arrival`.
constexpr Directions ForcedTurns(StepRule rule, int arrival, Directions open) {
  const auto blocked = [&](int turn) { return (open & Only(arrival + turn)) == 0; };
  const bool diagonal = arrival % 2 == 1;
  Directions turns = 0;
  for (const int side : {-1, 1}) {
    if (!CutsCorners(rule)) {
      if (!diagonal && blocked(3 * side) && !blocked(2 * side)) {
        turns |= Only(arrival + side) | Only(arrival + 2 * side);
      }
    } else if (blocked((diagonal ? 3 : 2) * side)) {
      turns |= Only(arrival + (diagonal ? 2 : 1) * side);
    }
  }
  return turns & LegalSteps(rule, open);
}

// The directions along which lines branch off at every cell, and how far those lines turn.
constexpr Directions SweepDirections(StepRule rule) {
  return rule == StepRule::kStraightOnly ? Only(0) | Only(4) : grid::kStraightDirections << 1;
}
constexpr int BranchAngle(StepRule rule) { return rule == StepRule::kStraightOnly ? 2 : 1; }

// By arrival (8 at the start) and by open neighbours: the directions worth leaving in.
template <StepRule kRule>
constexpr auto kDepartures = [] {
  std::array<std::array<uint8_t, 256>, 9> table = {};
  const int branch = BranchAngle(kRule);
  for (Directions open = 0; open < 256; ++open) {
    table[8][open] = static_cast<uint8_t>(LegalSteps(kRule, open));
    for (int arrival = 0; arrival < 8; ++arrival) {
      Directions natural = Only(arrival);
      if ((natural & SweepDirections(kRule)) != 0) {
        natural |= Only(arrival - branch) | Only(arrival + branch);
      }
      table[arrival][open] =
          static_cast<uint8_t>((natural & table[8][open]) | ForcedTurns(kRule, arrival, open));
    }
  }
  return table;
}();

// The direction of the last step of an edge across `offset`, or 8 if that is empty.
template <StepRule kRule>
int Arrival(Cell offset) {
  const int dx = std::abs(offset.x);
  const int dy = std::abs(offset.y);
  const bool across = kRule == StepRule::kStraightOnly ? dy == 0 : dx >= dy;
  const bool down = kRule == StepRule::kStraightOnly || dy >= dx;
  return grid::DirectionOf(
      {offset.x * static_cast<int>(across), offset.y * static_cast<int>(down)});
}

}  // namespace

// Collects the edges of one node.
template <StepRule kRule>
class JumpGraph::Expansion {
 public:
  Expansion(const JumpGraph& graph, Node node)
      : open_(graph.board_.open()),
        jumps_(graph.jumps_),
        node_(node),
        cell_(open_.layout().CellOf(node)),
        goal_(graph.goal_),
        edges_(graph.edges_) {}

  std::span<const Edge> Collect(Node parent) const {
    const int arrival = Arrival<kRule>(cell_ - open_.layout().CellOf(parent));
    const Directions ways = kDepartures<kRule>[arrival][open_.Around(node_)];
    const Cell to_goal = goal_ - cell_;
    const Cell bend = Bend(kRule, to_goal);
    const int toward_goal = DirectionOf(bend);
    int swept_toward_goal = 0;

    Edge* end = edges_;
    for (Directions lines = ways & ~kSweeps; lines != 0; lines &= lines - 1) {
      const int direction = std::countr_zero(lines);
      end = Line(direction).Follow(open_, node_, 0, end);
    }
    for (Directions sweeps = ways & kSweeps; sweeps != 0; sweeps &= sweeps - 1) {
      const int direction = std::countr_zero(sweeps);
      const int steps = Sweep(direction, end);
      if (direction == toward_goal) swept_toward_goal = steps;
    }
    if (swept_toward_goal >= std::abs(bend.x) && LineReachesGoal(cell_ + bend)) {
      *end++ = {open_.layout().NodeOf(goal_), FreeLength(kRule, to_goal)};
    }
    return {edges_, end};
  }

 private:
  static constexpr bool kFour = kRule == StepRule::kStraightOnly;
  static constexpr Directions kSweeps = SweepDirections(kRule);

  // A straight line from one cell.
  struct Ray {
    const Stops& stops;
    uint32_t position;
    int offset;  // Between the nodes along it.

    // Adds the edge to the jump point where the line stops, unless it stops at a wall.
    Edge* Follow(const grid::Bitboard& open, Node from, Cost cost, Edge* end) const {
      const uint32_t steps = stops.Distance(position);
      // Written either way and then kept or not, since no processor could predict which.
      *end = {from + steps * offset, cost + steps * grid::kStraight};
      return end + open.Has(end->to);
    }
  };

  Ray Line(int direction) const {
    const Stops& stops = jumps_[direction];
    return {stops, stops.PositionOf(cell_), OffsetOf(direction)};
  }

  // Adds the edges that branch off a sweep, whose first step must be legal, and returns its steps.
  int Sweep(int direction, Edge*& edges_end) const {
    constexpr Cost kStepCost = kFour ? grid::kStraight : grid::kDiagonal;
    Ray left = Line(direction - BranchAngle(kRule));
    Ray right = Line(direction + BranchAngle(kRule));
    const int left_stride = left.stops.OffsetOf(kSteps[direction]);
    const int right_stride = right.stops.OffsetOf(kSteps[direction]);
    const int stride = OffsetOf(direction);
    Edge* end = edges_end;
    Node node = node_;
    int steps = 0;
    for (bool more = true; more;) {
      ++steps;
      node += stride;
      left.position += left_stride;
      right.position += right_stride;
      more = open_.Has(node + stride);
      if constexpr (CutsCorners(kRule)) {
        const Directions ways = kDepartures<kRule>[direction][open_.Around(node)];
        if ((ways & kSweeps & ~Only(direction)) != 0) {
          *end++ = {node, steps * kStepCost};
          break;
        }
        more = (ways & Only(direction)) != 0;
      } else if constexpr (!kFour) {
        more &= open_.Has(node + left.offset) & open_.Has(node + right.offset);
      }
      end = left.Follow(open_, node, steps * kStepCost, end);
      end = right.Follow(open_, node, steps * kStepCost, end);
    }
    edges_end = end;
    return steps;
  }

  // Whether nothing stops the straight line from `from` before the goal.
  bool LineReachesGoal(Cell from) const {
    if (from == goal_) return true;
    const Cell rest = goal_ - from;
    const Stops& stops = jumps_[DirectionOf(rest)];
    return stops.Distance(stops.PositionOf(from)) >=
           static_cast<uint32_t>(std::abs(rest.x + rest.y));
  }

  int OffsetOf(int direction) const { return open_.layout().OffsetOf(kSteps[direction & 7]); }

  const grid::Bitboard& open_;
  const JumpBoard& jumps_;
  Node node_;
  Cell cell_;
  Cell goal_;
  Edge* edges_;
};

JumpGraph::JumpGraph(const grid::Board& board, const JumpBoard& jumps, Cell goal,
                     std::vector<Edge>& scratch)
    : board_(board), jumps_(jumps), goal_(goal) {
  // At most two sweeps cross each column, with two lines at each cell.
  const size_t most_edges = 4 * board.layout().extent().width + 8;
  if (scratch.size() < most_edges) scratch.resize(most_edges);
  edges_ = scratch.data();
}

std::span<const Edge> JumpGraph::Edges(Node node, Node parent) {
  switch (board_.rule()) {
    case StepRule::kStraightOnly:
      return Expansion<StepRule::kStraightOnly>(*this, node).Collect(parent);
    case StepRule::kBothSidesOpen:
      return Expansion<StepRule::kBothSidesOpen>(*this, node).Collect(parent);
    case StepRule::kOneSideOpen:
      return Expansion<StepRule::kOneSideOpen>(*this, node).Collect(parent);
    case StepRule::kAnySides:
      break;
  }
  return Expansion<StepRule::kAnySides>(*this, node).Collect(parent);
}

}  // namespace keiro::search

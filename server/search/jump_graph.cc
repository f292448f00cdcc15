#include "server/search/jump_graph.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "server/search/jump_rules.h"

namespace keiro::search {
namespace {

using grid::Cell;
using grid::Directions;
using grid::kSteps;
using grid::Only;
using grid::StepRule;

// The direction of the last step of an edge across `offset`, or kNoArrival if that is empty.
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
        link_ends_(graph.board_.ways().link_ends()),
        jumps_(graph.jumps_),
        node_(node),
        cell_(open_.layout().CellOf(node)),
        goals_(graph.goals_),
        longest_sweep_(graph.longest_sweep_),
        edges_(graph.edges_) {}

  std::span<Edge> Collect(Node parent) const {
    const int arrival = Arrival<kRule>(cell_ - open_.layout().CellOf(parent));
    const Directions ways = DeparturesOf(kRule)[arrival][open_.Around(node_)];
    std::array<int, kNoArrival + 1> swept = {};  // By direction.

    Edge* end = edges_;
    for (Directions lines = ways & ~kSweeps; lines != 0; lines &= lines - 1) {
      const int direction = std::countr_zero(lines);
      end = Line(direction).Follow(open_, node_, 0, end);
    }
    for (Directions sweeps = ways & kSweeps; sweeps != 0; sweeps &= sweeps - 1) {
      const int direction = std::countr_zero(sweeps);
      swept[direction] = Sweep(direction, end);
    }
    for (const Cell goal : goals_) {
      const Cell bend = Bend(kRule, goal - cell_);
      if (swept[DirectionOf(bend)] >= std::abs(bend.x) && LineReaches(cell_ + bend, goal)) {
        *end++ = {open_.layout().NodeOf(goal), FreeLength(kRule, goal - cell_)};
      }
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
      return end + static_cast<int>(open.Has(end->to));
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
      if (steps == longest_sweep_ || (link_ends_ != nullptr && link_ends_->Has(node))) {
        *end++ = {node, steps * kStepCost};
        break;
      }
      if constexpr (CutsCorners(kRule)) {
        const Directions ways = DeparturesOf(kRule)[direction][open_.Around(node)];
        if ((ways & kSweeps & ~Only(direction)) != 0) {
          *end++ = {node, steps * kStepCost};
          break;
        }
        more = (ways & Only(direction)) != 0;
      } else if constexpr (!kFour) {
        more &= open_.Has(node + left.offset);
        more &= open_.Has(node + right.offset);
      }
      end = left.Follow(open_, node, steps * kStepCost, end);
      end = right.Follow(open_, node, steps * kStepCost, end);
    }
    edges_end = end;
    return steps;
  }

  // Whether nothing stops the straight line from `from` before the goal.
  bool LineReaches(Cell from, Cell goal) const {
    if (from == goal) return true;
    const Cell rest = goal - from;
    const Stops& stops = jumps_[DirectionOf(rest)];
    return stops.Distance(stops.PositionOf(from)) >=
           static_cast<uint32_t>(std::abs(rest.x + rest.y));
  }

  int OffsetOf(int direction) const { return open_.layout().OffsetOf(kSteps[direction & 7]); }

  const grid::Bitboard& open_;
  const grid::Bitboard* link_ends_;
  const JumpBoard& jumps_;
  Node node_;
  Cell cell_;
  std::span<const Cell> goals_;
  int longest_sweep_;
  Edge* edges_;
};

JumpGraph::JumpGraph(const grid::Board& board, const JumpBoard& jumps, Cell goal,
                     std::vector<Edge>& scratch, int longest_sweep)
    : board_(board), jumps_(jumps), goals_{goal}, longest_sweep_(longest_sweep) {
  // At most two sweeps cross each column, with two lines at each cell.
  const size_t most_edges = 4 * board.layout().extent().width + 8 + kMostGoals;
  if (scratch.size() < most_edges) scratch.resize(most_edges);
  edges_ = scratch.data();
}

JumpGraph::JumpGraph(const grid::Board& board, const JumpBoard& jumps, std::span<const Node> goals,
                     std::vector<Edge>& scratch, int longest_sweep)
    : JumpGraph(board, jumps, board.layout().CellOf(goals[0]), scratch, longest_sweep) {
  for (const Node goal : goals.subspan(1)) goals_.push_back(board.layout().CellOf(goal));
}

std::span<const Edge> JumpGraph::Edges(Node node, Node parent) {
  const std::span<Edge> edges = Jumps(node, parent);
  if (const Cost weight = board_.weights().least(); weight != 1) {
    for (Edge& edge : edges) edge.cost *= weight;
  }
  return edges;
}

std::span<Edge> JumpGraph::Jumps(Node node, Node parent) {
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

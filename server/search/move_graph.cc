#include "server/search/move_graph.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace keiro::search {
namespace {

using grid::Directions;
using grid::Motion;
using grid::Only;
using grid::Voxel;

// By the direction of a level step (8 for none) and the positions round its end: those that have a
// shorter way from where it began, or one as short that ends straighter. As in jump point search.
constexpr auto kNeedlessSteps = [] {
  std::array<std::array<uint8_t, 256>, 9> table = {};
  for (int arrival = 0; arrival < 8; ++arrival) {
    for (Directions open = 0; open < 256; ++open) {
      Directions needless = Only(arrival + 4);
      for (const int side : {-1, 1}) {
        if ((open & Only(arrival + 3 * side)) == 0) continue;
        needless |= Only(arrival + 3 * side) | Only(arrival + 2 * side);
        if (arrival % 2 == 0 && (open & Only(arrival + 2 * side)) != 0)
          needless |= Only(arrival + side);
      }
      table[arrival][open] = static_cast<uint8_t>(needless & open);
    }
  }
  return table;
}();

// The direction of the level step that spans `offset` nodes, or 8 if none does.
int LevelStepOf(int offset, int pitch) {
  const int down = static_cast<int>(offset > 1) - static_cast<int>(offset < -1);
  const int across = offset - down * pitch;
  return std::abs(across) > 1 ? 8 : grid::DirectionOf({across, down});
}

}  // namespace

MoveGraph::MoveGraph(const Space& space, std::vector<Edge>& scratch, grid::Flow flow)
    : space_(space), flow_(flow), steps_(space.open, space.ways.rules().step) {
  const grid::Rules& rules = space.ways.rules();
  for (int move = 0; move < kMoves && rules.motion == Motion::kFlying; ++move) {
    flights_[move] = {static_cast<Node>(space.ways.OffsetOf(StepOf(move))),
                      rules.FreeLength(StepOf(move))};
  }
  const size_t most_edges = kMoves + 8 * std::max(rules.walking.step_up, rules.walking.drop);
  if (scratch.size() < most_edges) scratch.resize(most_edges);
  edges_ = scratch.data();
}

std::span<const Edge> MoveGraph::Edges(Node node, Node parent) {
  const Motion motion = space_.ways.rules().motion;
  const std::span<Edge> edges = motion == Motion::kOnFloors ? steps_.Edges(node, parent)
                                : motion == Motion::kFlying ? Fly(node)
                                                            : Walk(node, parent);
  for (Edge& edge : edges)
    edge.cost *= space_.ways.weight(flow_ == grid::Flow::kForward ? edge.to : node);
  return edges;
}

std::span<Edge> MoveGraph::Fly(Node node) {
  const Moves around = OpenAround(space_, node, space_.ways.VoxelOf(node).z);
  Edge* end = edges_;
  for (Moves left = FlightRules::Of(space_.ways.rules().step).Legal(around); left != 0;
       left &= left - 1) {
    const Edge flight = flights_[std::countr_zero(left)];
    *end++ = {node + flight.to, flight.cost};
  }
  return {edges_, end};
}

std::span<Edge> MoveGraph::Walk(Node node, Node parent) {
  const grid::Ways& ways = space_.ways;
  const grid::Rules& rules = ways.rules();
  const int up = ways.OffsetOf({0, 0, 1});
  const Node second_floor = ways.NodeOf({0, 0, 1});
  const Node top_floor = ways.NodeOf({0, 0, ways.shape().depth() - 1});
  // Taken backward, a climb is a drop.
  auto [height, rise, fall] = rules.walking;
  if (flow_ == grid::Flow::kBackward) std::swap(rise, fall);

  Edge* end = edges_;
  const auto for_each = [&](Directions steps, auto take) {
    for (; steps != 0; steps &= steps - 1) {
      const int direction = std::countr_zero(steps);
      take(direction, node + ways.layout().OffsetOf(grid::kSteps[direction]));
    }
  };
  const auto add = [&](int direction, Node to, int floors) {
    const grid::Cell step = grid::kSteps[direction];
    *end++ = {to, rules.FreeLength({step.x, step.y, floors})};
  };

  const Directions legal = LegalSteps(rules.step, space_.room.Around(node));
  const Directions level = space_.open.Around(node);
  const int arrival = rules.weights.uniform() && rules.step != grid::StepRule::kStraightOnly
                          ? LevelStepOf(static_cast<int>(node - parent), ways.layout().pitch())
                          : 8;
  for_each(legal & level & ~kNeedlessSteps[arrival][level], [&](int direction, Node to) {
    *end++ = {to, grid::StepLength(direction)};
  });
  for_each(legal & ~level, [&, most = fall](int direction, Node to) {
    int fallen = 0;
    for (; fallen < most && to >= second_floor && space_.room.Has(to - up); ++fallen) to -= up;
    if (space_.open.Has(to)) add(direction, to, fallen);
  });
  for (int risen = 1; risen <= rise && node < top_floor && space_.room.Has(node += up); ++risen) {
    if (space_.open.Nine(node) == 0) continue;
    for_each(LegalSteps(rules.step, space_.room.Around(node)) & space_.open.Around(node),
             [&](int direction, Node to) { add(direction, to, risen); });
  }
  return {edges_, end};
}

std::optional<Cost> MoveGraph::LegCost(Voxel from, Voxel to) {
  const grid::Ways& ways = space_.ways;
  const Voxel step = IsLine(to - from) ? UnitStep(to - from) : to - from;
  const int offset = ways.OffsetOf(step);
  const FlightRules& flights = FlightRules::Of(ways.rules().step);
  const bool walks = ways.rules().motion == Motion::kWalking;
  if (!walks && StepCount(step) > 1) return std::nullopt;
  const Moves box = walks ? 0 : flights.BoxOf(MoveOf(step));
  const auto is_legal = [&](Node node, int z) {
    if (walks) return std::ranges::count(Walk(node, node), node + offset, &Edge::to) > 0;
    const bool flies = ways.rules().motion == Motion::kFlying;
    const Moves around = flies ? OpenAround(space_, node, z) : space_.open.Nine(node) << 9;
    return (around & box) == box || (flights.Legal(around) >> MoveOf(step) & 1) != 0;
  };
  Cost weights = 0;
  for (Node node = ways.NodeOf(from); from != to; from = from + step) {
    if (!is_legal(node, from.z)) return std::nullopt;
    node += offset;
    weights += ways.weight(node);
  }
  return weights * ways.rules().FreeLength(step);
}

}  // namespace keiro::search

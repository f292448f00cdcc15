#include "server/search/move_graph.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace keiro::search {

using grid::Motion;
using grid::Voxel;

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
                                                            : Walk(node);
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

std::span<Edge> MoveGraph::Walk(Node node) {
  const grid::Ways& ways = space_.ways;
  const int z = ways.VoxelOf(node).z;
  const int up = ways.OffsetOf({0, 0, 1});
  // Taken backward, a climb is a drop.
  auto [height, rise, fall] = ways.rules().walking;
  if (flow_ == grid::Flow::kBackward) std::swap(rise, fall);
  rise = std::min(rise, ways.shape().depth() - 1 - z);
  fall = std::min(fall, z);

  Edge* end = edges_;
  for (int risen = 0; risen <= rise && space_.room.Has(node); ++risen, node += up) {
    for (grid::Directions left = LegalSteps(ways.rules().step, space_.room.Around(node)); left != 0;
         left &= left - 1) {
      const grid::Cell step = grid::kSteps[std::countr_zero(left)];
      Node to = node + ways.layout().OffsetOf(step);
      int fallen = 0;
      for (; risen == 0 && fallen < fall && space_.room.Has(to - up); ++fallen) to -= up;
      if (space_.open.Has(to))
        *end++ = {to, ways.rules().FreeLength({step.x, step.y, risen + fallen})};
    }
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
    if (walks) return std::ranges::count(Walk(node), node + offset, &Edge::to) > 0;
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

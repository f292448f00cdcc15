#include "server/search/flight_graph.h"

#include <algorithm>
#include <bit>

namespace keiro::search {
namespace {

using grid::Voxel;

// A line that leads the wrong way pauses after this many moves, since a search may never resume it.
constexpr int kLongestDetour = 2;

}  // namespace

FlightGraph::FlightGraph(const Space& space)
    : space_(space), rules_(FlightRules::Of(space.ways.rules().step)) {
  const grid::Rules& rules = space.ways.rules();
  for (int move = 0; move < kMoves; ++move) {
    flights_[move] = {static_cast<Node>(space.ways.OffsetOf(StepOf(move))),
                      rules.FreeLength(StepOf(move)) * rules.weights.least()};
  }
}

FlightGraph::FlightGraph(const Space& space, const Clutter& clutter, Voxel goal)
    : FlightGraph(space) {
  clutter_ = &clutter;
  goal_ = goal;
}

std::span<const Edge> FlightGraph::Edges(Node node, Node parent) {
  const Voxel at = space_.ways.VoxelOf(node);
  const int arrival = MoveOf(UnitStep(at - space_.ways.VoxelOf(parent)));
  Edge* end = edges_.data();
  for (Moves left = rules_.Departures(arrival, OpenAround(space_, node, at.z)); left != 0;
       left &= left - 1) {
    const int move = std::countr_zero(left);
    const bool jumps = clutter_ != nullptr && rules_.Natural(move) == Moves{1} << move;
    const int times = jumps ? Jump(at, move) : 1;
    if (times > 0) *end++ = {node + times * flights_[move].to, times * flights_[move].cost};
  }
  return {edges_.data(), end};
}

int FlightGraph::Jump(Voxel from, int move) const {
  const grid::Ways& ways = space_.ways;
  const Voxel step = StepOf(move);
  const auto along = [&](Voxel offset) {
    return offset.x * step.x + offset.y * step.y + offset.z * step.z;
  };
  const int ahead = along(goal_ - from);
  const int aside = ways.rules().step == grid::StepRule::kStraightOnly
                        ? 0
                        : StepCount(goal_ - from - step * ahead);
  const bool rising = along({1, 1, 1}) > 0;
  const int to_edge = along((rising ? ways.shape().box().most : Voxel()) - from);
  const int most = std::min(to_edge, ahead > aside ? ahead - aside : kLongestDetour);

  Moves steady = 0;  // What was round the last voxel where the line could only go on.
  for (int times = 1; times < most;) {
    const Voxel at = from + step * times;
    if (clutter_->IsClear(at)) {
      const int within = std::abs(along(at)) % Clutter::kSide;
      times += rising ? Clutter::kSide - within : within + 1;
      continue;
    }
    const Moves around = OpenAround(space_, ways.NodeOf(at), at.z);
    if (around != steady) {
      const Moves departures = rules_.Departures(move, around);
      if (departures != Moves{1} << move) return departures == 0 ? 0 : times;
      steady = around;
    }
    ++times;
  }
  return most;
}

}  // namespace keiro::search

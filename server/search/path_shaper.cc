#include "server/search/path_shaper.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "server/search/interrupt.h"
#include "server/search/sight.h"

namespace keiro::search {
namespace {

using grid::Cell;
using grid::Voxel;

// The most legs that one is moved past: in three dimensions a free path has three directions.
constexpr size_t kMostLegsBetween = 2;
// Smoothing looks this many waypoints beyond the last that it could skip to.
constexpr size_t kLookAhead = 3;

bool AreParallel(Voxel a, Voxel b) { return UnitStep(a) == UnitStep(b) && IsLine(a) && IsLine(b); }

std::optional<Cost> CostAlong(MoveGraph& moves, std::span<const Voxel> waypoints) {
  Cost total = 0;
  for (size_t next = 1; next < waypoints.size(); ++next) {
    const std::optional<Cost> cost = moves.LegCost(waypoints[next - 1], waypoints[next]);
    if (!cost.has_value()) return std::nullopt;
    total += *cost;
  }
  return total;
}

std::optional<double> SegmentCost(const Space& space, Voxel from, Voxel to) {
  const grid::Ways& ways = space.ways;
  Cost heaviest = 0;
  const auto is_open = [&](Voxel voxel) {
    const Node node = ways.NodeOf(voxel);
    heaviest = std::max(heaviest, ways.weight(node));
    return space.open.Has(node);
  };
  const bool level = from.z == to.z || ways.rules().motion == grid::Motion::kFlying;
  if (!level || !ForEachTouched(from, to, is_open)) return std::nullopt;
  const Voxel offset = to - from;
  return std::hypot(offset.x, offset.y, offset.z) * static_cast<double>(grid::kStraight * heaviest);
}

}  // namespace

std::optional<Cost> PathShaper::CostOf(const Space& space, std::span<const Cell> waypoints,
                                       std::span<const Hop> hops) {
  const grid::Ways& ways = space.ways;
  MoveGraph moves(space, edges_);
  const auto cost_of = [&](Cell from, Cell to, const Hop* hop) -> std::optional<Cost> {
    if (hop == nullptr) return moves.LegCost(ways.shape().VoxelOf(from), ways.shape().VoxelOf(to));
    for (const grid::LinkGraph::Arc& arc : ways.links().From(ways.layout().NodeOf(from))) {
      if (arc.link == hop->link && arc.to == ways.layout().NodeOf(to) && space.open.Has(arc.to))
        return arc.cost;
    }
    return std::nullopt;
  };
  bool possible = space.open.Has(ways.layout().NodeOf(waypoints.front()));
  Cost total = 0;
  ForEachLeg(waypoints, hops, [&](Cell from, Cell to, const Hop* hop) {
    const std::optional<Cost> cost = possible ? cost_of(from, to, hop) : std::nullopt;
    possible = cost.has_value();
    total += cost.value_or(0);
  });
  return possible ? std::optional(total) : std::nullopt;
}

template <typename Shape>
void PathShaper::ForEachRun(const Space& space, std::span<const Cell> waypoints,
                            std::span<const Hop> hops, Path& shaped, Shape shape) {
  const grid::Shape& map = space.ways.shape();
  const auto finish_run = [&] {
    kept_.assign(1, run_.front());
    shape();
    for (const Voxel voxel : std::span(kept_).subspan(1))
      shaped.waypoints.push_back(map.CellOf(voxel));
  };
  shaped.Begin(waypoints.front());
  run_.assign(1, map.VoxelOf(waypoints.front()));
  ForEachLeg(waypoints, hops, [&](Cell /*from*/, Cell to, const Hop* hop) {
    if (hop != nullptr) {
      finish_run();
      shaped.Take(hop->link, to);
      run_.clear();
    }
    run_.push_back(map.VoxelOf(to));
  });
  finish_run();
}

void PathShaper::ReduceTurns(const Space& space, Path& path) {
  if (path.waypoints.size() <= 3) return;
  MoveGraph moves(space, edges_);
  spare_ = path;
  ForEachRun(space, spare_.waypoints, spare_.hops, path, [&] {
    for (const Voxel next : std::span(run_).subspan(1)) {
      kept_.push_back(next);
      while (JoinLastLeg(space.ways.shape().box(), moves)) {
      }
    }
  });
}

// Joins the last leg of `kept_` to one shortly before it, if it can.
bool PathShaper::JoinLastLeg(const grid::Box& map, MoveGraph& moves) {
  for (size_t between = 0; between <= kMostLegsBetween && between + 3 <= kept_.size(); ++between) {
    const std::span<Voxel> old = std::span(kept_).last(between + 3);
    const Voxel first = old[1] - old[0];
    const Voxel last = old.back() - old[between + 1];
    if (!AreParallel(first, last)) continue;

    // The legs between are shifted on by the last leg, or back by the first.
    for (const Voxel shift : {last, first * -1}) {
      std::array<Voxel, kMostLegsBetween + 3> changed = {};
      std::ranges::copy(old, changed.begin());
      for (size_t turn = 1; turn <= between + 1; ++turn) changed[turn] = old[turn] + shift;
      const std::span<Voxel> tried = std::span(changed).first(old.size());
      if (between > 0) {
        if (!std::ranges::all_of(tried, [&](Voxel voxel) { return map.Contains(voxel); })) continue;
        const std::optional<Cost> cost = CostAlong(moves, tried);
        if (!cost.has_value() || cost != CostAlong(moves, old)) continue;
      }
      kept_.resize(kept_.size() - old.size() + 1);
      for (const Voxel voxel : tried) {
        const size_t size = kept_.size();
        if (voxel == kept_.back()) continue;
        if (size > 1 && AreParallel(kept_.back() - kept_[size - 2], voxel - kept_.back()))
          kept_.pop_back();
        kept_.push_back(voxel);
      }
      return true;
    }
  }
  return false;
}

double PathShaper::Smooth(const Space& space, std::span<const Cell> waypoints,
                          std::span<const Hop> hops, Path& smooth) {
  MoveGraph moves(space, edges_);
  double saved = 0;
  ForEachRun(space, waypoints, hops, smooth, [&] {
    for (size_t from = 0, to = 0; from + 1 < run_.size(); from = to) {
      double saving = 0;
      Cost on_grid = 0;
      to = from + 1;
      for (size_t next = to; next < run_.size() && next <= to + kLookAhead; ++next) {
        // Once it is interrupted it skips no more waypoints.
        if (Interrupt::Poll(1 + StepCount(run_[next] - run_[from]) / 16)) break;
        on_grid += *moves.LegCost(run_[next - 1], run_[next]);
        const std::optional<double> direct =
            next == from + 1 ? std::nullopt : SegmentCost(space, run_[from], run_[next]);
        if (!direct.has_value() || static_cast<double>(on_grid) - *direct < saving) continue;
        saving = static_cast<double>(on_grid) - *direct;
        to = next;
      }
      saved += saving;
      kept_.push_back(run_[to]);
    }
  });
  return saved;
}

}  // namespace keiro::search

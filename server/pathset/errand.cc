#include "server/pathset/errand.h"

#include <algorithm>
#include <array>
#include <utility>

namespace keiro::pathset {
namespace {

using grid::Box;
using grid::Cell;
using grid::Voxel;
using route::PathStatus;

bool Meet(const Box& a, const Box& b) { return !Overlap(a, b).empty(); }

}  // namespace

route::Query Errand::QueryFor(Cell start, Cell goal) const {
  if (wish_ == nullptr) return {start, goal};
  return {start, goal, route::Algorithm::kAuto, wish_->goals, &wish_->terms};
}

route::Answer Errand::answer() const {
  const search::Path* smooth = smooth_.waypoints.empty() ? nullptr : &smooth_;
  return {status_, layer_, cost_, path_.waypoints, 0, path_.hops, smooth, saving_, winner_};
}

size_t Errand::bytes() const {
  const auto bytes_of = [](const search::Path& path) {
    return path.waypoints.capacity() * sizeof(Cell) + path.hops.capacity() * sizeof(search::Hop);
  };
  return sizeof(Errand) + bytes_of(path_) + bytes_of(smooth_);
}

void Errand::GiveUp() {
  planned_ = false;
  status_ = PathStatus::kLimitReached;
  winner_ = 0;
  cost_ = 0;
  path_ = smooth_ = {};
}

Doubts Errand::DoubtsAfter(const Upheaval& upheaval) const {
  if (!planned_ || status_ == PathStatus::kOutOfBounds) return {};
  const grid::Shape& shape = upheaval.shape();
  const auto& [dearer, cheaper, edited] = upheaval.difference();
  const auto touches = [&](const Box& box) { return Touches(shape, box); };
  const auto at_aim = [&](const Box& box) { return Meet(box, aim_); };

  Doubts doubts = {.cut = std::ranges::any_of(dearer, touches) ||
                          std::ranges::any_of(cheaper, touches)};
  if (!answer().has_path()) {
    // A wall can block its goal, move a start that has been snapped, or bring a partial path within
    // its limit.
    doubts.shortcut = doubts.cut || !cheaper.empty() ||
                      ((terms().snap_start || terms().partial) && !dearer.empty()) ||
                      std::ranges::any_of(dearer, at_aim);
  } else if (status_ == PathStatus::kPartial || path_.waypoints.front() != start_) {
    doubts.shortcut = !cheaper.empty();
  } else {
    doubts.shortcut = upheaval.MayBeat(shape.VoxelOf(start_), aim_, cost_);
  }
  if (terms().repeatable) doubts.shortcut |= !dearer.empty() || !cheaper.empty();
  if (terms().sight.has_value()) {
    doubts.shortcut |= std::ranges::any_of(
        edited, [&](const Box& box) { return at_aim(upheaval.rules().PositionsOver(box)); });
  }
  return doubts;
}

bool Errand::Touches(const grid::Shape& shape, const Box& box) const {
  if (!Meet(box, bounds_)) return false;
  bool touches = path_.waypoints.size() < 2;
  for (const search::Path* path : {&path_, &smooth_}) {
    ForEachLeg(path->waypoints, path->hops, [&](Cell from, Cell to, const search::Hop* hop) {
      const Box a = {shape.VoxelOf(from)};
      const Box b = {shape.VoxelOf(to)};
      touches |= hop == nullptr ? Meet(box, Hull(a, b)) : Meet(box, a) || Meet(box, b);
    });
  }
  return touches;
}

Repair Errand::Update(const route::View& view, Cell start, Cell goal, Doubts doubts,
                      Scratch& scratch) {
  std::optional<Repair> kept;
  if (planned_ && goal == goal_) kept = Keep(view, start, doubts.cut, scratch);
  if (kept.has_value() && !doubts.shortcut) return *kept;

  const route::Answer found = scratch.searcher.FindPath(view, QueryFor(start, goal));
  scratch.effort += found.effort;
  if (kept.has_value() && IsAsGoodAs(found)) return std::max(*kept, Repair::kChecked);
  start_ = start;
  goal_ = goal;
  Adopt(view, found, scratch);
  return Repair::kPlanned;
}

std::optional<Repair> Errand::Keep(const route::View& view, Cell start, bool cut,
                                   Scratch& scratch) {
  const bool moved = start != start_;
  if (!moved && (!cut || !answer().has_path())) return Repair::kNone;
  if (!answer().has_path()) return std::nullopt;

  const search::Space space = scratch.searcher.SpaceOf(view, QueryFor(start_, goal_));
  search::PathShaper& shaper = scratch.searcher.workspace().shaper;
  if (cut && shaper.CostOf(space, path_.waypoints, path_.hops) != cost_) return std::nullopt;
  if (moved && !Advance(space, start, scratch)) return std::nullopt;

  bool reshaped = false;
  if (terms().smooth) {
    const double saving = shaper.Smooth(space, path_.waypoints, path_.hops, scratch.path);
    reshaped = saving != saving_ || scratch.path != smooth_;
    saving_ = saving;
    smooth_ = scratch.path;
  }
  if (reshaped) return Repair::kSurvivor;
  return moved ? Repair::kAdvanced : Repair::kNone;
}

bool Errand::Advance(const search::Space& space, Cell start, Scratch& scratch) {
  const grid::Shape& shape = space.ways.shape();
  // What the unit was standing in is to be avoided once it has left.
  const auto stood_in = [&](const Box& box) {
    return space.ways.rules().PositionsOver(box).Contains(shape.VoxelOf(start_));
  };
  if (terms().repeatable || !shape.sheet().Contains(start) ||
      std::ranges::any_of(terms().avoid, stood_in))
    return false;

  // The part that it has walked.
  search::Path& behind = scratch.path;
  behind.Begin(path_.waypoints.front());
  size_t passed = 0;
  ForEachLeg(path_.waypoints, path_.hops, [&](Cell from, Cell to, const search::Hop* hop) {
    if (behind.waypoints.back() == start) return;
    const Voxel leg = shape.VoxelOf(to) - shape.VoxelOf(from);
    const Voxel part = shape.VoxelOf(start) - shape.VoxelOf(from);
    const bool within = hop == nullptr && IsLine(leg) && StepCount(part) < StepCount(leg) &&
                        UnitStep(leg) * StepCount(part) == part;
    if (hop != nullptr) behind.hops.push_back(*hop);
    behind.waypoints.push_back(within ? start : to);
    passed += within ? 0 : 1;
  });
  if (behind.waypoints.back() != start) return false;

  cost_ -= *scratch.searcher.workspace().shaper.CostOf(space, behind.waypoints, behind.hops);
  path_.waypoints.erase(path_.waypoints.begin(),
                        path_.waypoints.begin() + static_cast<ptrdiff_t>(passed));
  path_.waypoints.front() = start_ = start;
  path_.hops.erase(path_.hops.begin(), path_.hops.begin() + std::ssize(behind.hops));
  for (search::Hop& hop : path_.hops) hop.waypoint -= static_cast<uint32_t>(passed);
  return true;
}

// Its path is known to be whole, but where it should end may have changed.
bool Errand::IsAsGoodAs(const route::Answer& found) const {
  if (found.status != status_ || found.cost != cost_) return false;
  if (!found.has_path()) return true;
  const bool same_end = found.waypoints.back() == path_.waypoints.back();
  if (same_end && found.goal != winner_) return false;
  if (terms().repeatable)
    return std::ranges::equal(found.waypoints, path_.waypoints) &&
           std::ranges::equal(found.hops, path_.hops);
  return found.waypoints.front() == path_.waypoints.front() &&
         (same_end || (status_ == PathStatus::kFound && !terms().sight.has_value()));
}

void Errand::Adopt(const route::View& view, const route::Answer& found, Scratch& scratch) {
  planned_ = true;
  status_ = found.status;
  layer_ = found.layer;
  winner_ = found.goal;
  cost_ = found.cost;
  path_.waypoints.assign(found.waypoints.begin(), found.waypoints.end());
  path_.hops.assign(found.hops.begin(), found.hops.end());
  smooth_ = found.smooth == nullptr ? search::Path() : *found.smooth;
  saving_ = found.saving;
  if (status_ == PathStatus::kOutOfBounds) return;

  const grid::Shape& shape = view.board().map().shape();
  bounds_ = {shape.VoxelOf(start_)};
  for (const Cell cell : path_.waypoints) bounds_ = Hull(bounds_, {shape.VoxelOf(cell)});
  route::Aim(view.board(), QueryFor(start_, goal_), scratch.destination);
  aim_ = scratch.destination.hull();
}

Errand::Paths Errand::FindPaths(const route::View& view, size_t most_bytes,
                                Scratch& scratch) const {
  const grid::Ways& ways = view.board().ways();
  std::vector<PathGraph::Move> moves;
  const auto found = scratch.searcher.FindShortestMoves(view, QueryFor(start_, goal_), answer(),
                                                        MostEdgesFor(most_bytes));
  if (found.has_value()) {
    for (const auto& [from, to, before, after] : *found) {
      const grid::LinkGraph::Arc* link = ways.links().Find(from, to);
      moves.push_back({from, to, link != nullptr && link->cost == after - before});
    }
  } else {
    const search::Path own = SpellOut(ways.shape(), path_.waypoints, path_.hops);
    ForEachLeg(own.waypoints, own.hops, [&](Cell from, Cell to, const search::Hop* hop) {
      moves.push_back({ways.layout().NodeOf(from), ways.layout().NodeOf(to), hop != nullptr});
    });
  }
  const auto ends_of = [](const PathGraph::Move& move) { return std::pair(move.from, move.to); };
  std::ranges::sort(moves, {}, ends_of);
  const auto alike = [&](const auto& a, const auto& b) { return ends_of(a) == ends_of(b); };
  moves.erase(std::unique(moves.begin(), moves.end(), alike), moves.end());
  return {PathGraph(ways.shape(), path_.waypoints.front(), moves), found.has_value()};
}

}  // namespace keiro::pathset

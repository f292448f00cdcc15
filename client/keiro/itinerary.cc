#include "keiro/itinerary.h"

#include <algorithm>
#include <utility>

namespace keiro {
namespace {

int CountWaypoints(const v1::Path& path) { return path.waypoints().xy_size() / 2; }

// The cell after `from` on the line, or the walker's climb or drop, to the waypoint `to`.
Cell StepTowards(Cell from, Cell to) {
  const auto step = [](int32_t at, int32_t end) { return at + std::clamp(end - at, -1, 1); };
  const Cell next{step(from.x, to.x), step(from.y, to.y), step(from.z, to.z)};
  const bool changes_column = next.x != from.x || next.y != from.y;
  return changes_column && next.x == to.x && next.y == to.y ? to : next;
}

}  // namespace

Itinerary::Itinerary(v1::Path path) : path_(std::move(path)) {
  if (CountWaypoints(path_) > 0) at_ = CellAt(path_.waypoints(), 0);
}

std::optional<Cell> Itinerary::Next() const {
  if (waypoint_ + 1 >= CountWaypoints(path_)) return std::nullopt;
  const Cell ahead = CellAt(path_.waypoints(), waypoint_ + 1);
  return Link().empty() ? StepTowards(at_, ahead) : ahead;
}

absl::string_view Itinerary::Link() const {
  if (hop_ == path_.hops_size() || std::cmp_not_equal(path_.hops(hop_).waypoint(), waypoint_))
    return {};
  return path_.hops(hop_).link();
}

std::optional<Cell> Itinerary::Advance() {
  const std::optional<Cell> next = Next();
  if (!next) return std::nullopt;
  if (!Link().empty()) ++hop_;
  at_ = *next;
  if (at_ == CellAt(path_.waypoints(), waypoint_ + 1)) ++waypoint_;
  return next;
}

v1::Path Itinerary::Rest() const {
  v1::Path rest;
  rest.set_status(path_.status());
  rest.set_goal(path_.goal());
  for (int i = waypoint_; i < CountWaypoints(path_); ++i)
    Pack(i == waypoint_ ? at_ : CellAt(path_.waypoints(), i), *rest.mutable_waypoints());
  for (int i = hop_; i < path_.hops_size(); ++i) {
    v1::Hop& hop = *rest.add_hops() = path_.hops(i);
    hop.set_waypoint(hop.waypoint() - waypoint_);
  }
  return rest;
}

}  // namespace keiro

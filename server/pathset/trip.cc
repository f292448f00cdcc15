#include "server/pathset/trip.h"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "server/pathset/set_moves.h"
#include "server/search/free_path.h"
#include "server/search/waypoints.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using route::PathStatus;

// Whether `cell` is on the line from `a` to `b`, or at most `aside` cells beside it on a diagonal.
bool IsAlong(Cell a, Cell b, Cell cell, int aside) {
  // One test that seldom passes, rather than four that a processor cannot predict.
  const int64_t outside =
      std::max(int64_t{cell.x - a.x} * (cell.x - b.x), int64_t{cell.y - a.y} * (cell.y - b.y));
  return outside <= 0 && (a.x == b.x || a.y == b.y ||
                          std::abs(std::abs(cell.x - a.x) - std::abs(cell.y - a.y)) <= aside);
}

struct Position {
  size_t next;  // The index of the first waypoint after it.
  grid::Cost cost;
};

std::optional<Position> Locate(grid::StepRule rule, std::span<const Cell> waypoints, Cell cell) {
  size_t next = 1;
  while (next < waypoints.size() &&
         (!IsAlong(waypoints[next - 1], waypoints[next], cell, 0) || cell == waypoints[next]))
    ++next;
  if (next == waypoints.size() && cell != waypoints.back()) return std::nullopt;
  grid::Cost cost = FreeLength(rule, cell - waypoints[next - 1]);
  for (size_t i = 1; i < next; ++i) cost += FreeLength(rule, waypoints[i] - waypoints[i - 1]);
  return Position{next, cost};
}

}  // namespace

Repair Trip::Update(const route::View& view, Cell start, Cell goal, Doubts doubts,
                    Scratch& scratch) {
  std::optional<Repair> kept;
  if (status_ == PathStatus::kFound) {
    kept = Keep(view.board(), start, goal, doubts.cut, scratch);
  } else if (status_ != PathStatus::kLimitReached && start == start_.cell && goal == goal_.cell) {
    kept = Repair::kNone;
    doubts.shortcut |= doubts.cut;
  }
  if (kept.has_value() && !doubts.shortcut) return *kept;

  const route::Answer found = scratch.searcher.FindPath(view, {start, goal});
  scratch.effort += found.effort;
  if (kept.has_value() && found.status == status_ && found.cost == answer().cost) {
    return std::max(*kept, Repair::kChecked);
  }
  start_ = {start, 0};
  goal_ = {goal, found.cost};
  status_ = found.status;
  layer_ = found.layer;
  waypoints_.assign(found.waypoints.begin(), found.waypoints.end());
  set_.reset();
  return Repair::kPlanned;
}

std::optional<Repair> Trip::Keep(const grid::Board& board, Cell start, Cell goal, bool cut,
                                 Scratch& scratch) {
  if (!board.IsOpen(start) || !board.IsOpen(goal)) return std::nullopt;
  Repair repair = Repair::kNone;
  if (start != start_.cell || goal != goal_.cell) {
    repair = goal == goal_.cell ? Repair::kAdvanced : Repair::kSurvivor;
    if (!Shorten(board.rule(), start, goal)) {
      const bool joined = goal == goal_.cell && JoinSet(board, start, scratch);
      return joined ? std::optional(Repair::kSurvivor) : std::nullopt;
    }
  }
  if (!cut) return repair;
  const std::optional<bool> mended = Mend(board, scratch.detour);
  if (mended.has_value()) return *mended ? Repair::kSurvivor : repair;
  return TakeSurvivor(board, start_, scratch) ? std::optional(Repair::kSurvivor) : std::nullopt;
}

// Steps round each wall on the path by reordering the steps of the lines next to it, which is far
// cheaper than going through the set, and changes the path least. Returns whether there was any
// wall, or nothing if it met one that it could not step round.
std::optional<bool> Trip::Mend(const grid::Board& board, std::vector<Cell>& detour) {
  constexpr int kTurns = 12;
  // Replaces the two lines that meet at a waypoint, if they are as short as on an empty map.
  // Returns the index of a waypoint up to which the path can now be walked.
  const auto reorder = [&](size_t turn) -> std::optional<size_t> {
    if (turn == 0 || turn + 1 >= waypoints_.size()) return std::nullopt;
    const Cell from = waypoints_[turn - 1];
    const Cell to = waypoints_[turn + 1];
    const auto length = [&](Cell a, Cell b) { return FreeLength(board.rule(), b - a); };
    if (length(from, waypoints_[turn]) + length(waypoints_[turn], to) != length(from, to))
      return std::nullopt;
    detour.assign(1, from);
    if (!search::TryFreePath(board, detour, to, kTurns)) return std::nullopt;
    waypoints_[turn] = detour[1];
    waypoints_.insert(waypoints_.begin() + static_cast<ptrdiff_t>(turn) + 1, detour.begin() + 2,
                      detour.end() - 1);
    const size_t size = waypoints_.size();
    const size_t end = turn + detour.size() - 2;
    search::Straighten(waypoints_, end);
    search::Straighten(waypoints_, turn - 1);
    return end - (size - waypoints_.size());
  };
  bool mended = false;
  for (size_t next = 1; next < waypoints_.size(); ++next) {
    if (search::CanWalk(board, waypoints_[next - 1], waypoints_[next])) continue;
    std::optional<size_t> walkable = reorder(next);
    if (!walkable.has_value()) walkable = reorder(next - 1);
    if (!walkable.has_value()) return std::nullopt;
    next = *walkable;
    mended = true;
  }
  return mended;
}

// Cuts the path down to these ends, if it passes them in order.
bool Trip::Shorten(grid::StepRule rule, Cell start, Cell goal) {
  const std::optional<Position> to = goal == goal_.cell ? Position{waypoints_.size(), answer().cost}
                                                        : Locate(rule, waypoints_, goal);
  const std::optional<Position> from =
      to.has_value() ? Locate(rule, waypoints_, start) : std::nullopt;
  if (!from.has_value() || from->cost > to->cost) return false;
  waypoints_.resize(to->next);
  waypoints_.erase(waypoints_.begin(), waypoints_.begin() + static_cast<ptrdiff_t>(from->next) - 1);
  waypoints_.front() = start;
  if (waypoints_.back() != goal) waypoints_.push_back(goal);
  goal_ = {goal, start_.cost + to->cost};
  start_ = {start, start_.cost + from->cost};
  return true;
}

// Moves the start to a cell of the set, if `start` is one: a cell that both ends can reach.
bool Trip::JoinSet(const grid::Board& board, Cell start, Scratch& scratch) {
  if (!set_.has_value()) return false;
  // The old start may have been walled in behind the unit. Then nothing is reached, and it
  // searches.
  if (!board.IsOpen(start_.cell)) return false;
  std::optional<grid::Cost> tried;
  return std::ranges::any_of(set_->blocks(), [&](const Block& block) {
    const std::optional<Place> place = block.Find(start);
    if (!place.has_value() || std::exchange(tried, block.CostAt(*place)) == block.CostAt(*place))
      return false;
    const Point point = {start, *tried};
    return scratch.from_start.SpreadUntil(board, *set_, start_, point) &&
           TakeSurvivor(board, point, scratch);
  });
}

bool Trip::TakeSurvivor(const grid::Board& board, Point start, Scratch& scratch) {
  if (!set_.has_value() || !scratch.from_goal.SpreadUntil(board, *set_, goal_, start)) return false;
  scratch.from_goal.TraceBack(board, *set_, waypoints_);
  start_ = start;
  return true;
}

bool Trip::Touches(Cell cell) const {
  for (size_t next = 1; next < waypoints_.size(); ++next) {
    if (IsAlong(waypoints_[next - 1], waypoints_[next], cell, 1)) return true;
  }
  return cell == start_.cell || cell == goal_.cell;
}

void Trip::BuildSet(const route::View& view, size_t most_bytes, Scratch& scratch) {
  const grid::Board& board = view.board();
  std::vector<Leg>& legs = scratch.legs;
  legs.clear();
  if (const auto jumps = scratch.searcher.FindShortestJumps(view, start(), goal(), answer().cost,
                                                            MostEdgesFor(most_bytes))) {
    for (const search::ShortestEdges::Found& jump : *jumps) {
      legs.push_back({{board.layout().CellOf(jump.from), start_.cost + jump.cost_before},
                      board.layout().CellOf(jump.to)});
    }
    if (set_.emplace(board.rule(), legs, true).bytes() <= most_bytes) return;
  }

  // Only the blocks that its own path crosses.
  legs.clear();
  Point from = start_;
  for (const Cell to : std::span(waypoints_).subspan(1)) {
    legs.push_back({from, to});
    from = {to, from.cost + FreeLength(board.rule(), to - from.cell)};
  }
  set_.emplace(board.rule(), legs, false);
}

PathGraph Trip::Paths(const grid::Board& board, Scratch& scratch) const {
  scratch.from_start.Spread(board, *set_, start_);
  scratch.from_goal.Spread(board, *set_, goal_);
  return {board.map().shape(), start(),
          MovesOf(*set_, board, start(), scratch.from_start, scratch.from_goal)};
}

void Trip::GiveUp() {
  status_ = PathStatus::kLimitReached;
  goal_.cost = start_.cost;
  waypoints_ = std::vector<Cell>();
  set_.reset();
}

size_t Trip::bytes() const {
  return waypoints_.capacity() * sizeof(Cell) + (set_.has_value() ? set_->bytes() : 0);
}

}  // namespace keiro::pathset

#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "client/check/plain_grid.h"

namespace keiro::check {

// The rules of movement on a grid, and Dijkstra's algorithm over them. Whatever cannot be done
// costs kNoPath. The grid must outlive this, and not change.
class Movement {
 public:
  explicit Movement(const PlainGrid& grid);
  explicit Movement(PlainGrid&&) = delete;

  // Whether the body fits at a position and, if the unit walks, has ground under it.
  bool Stands(const Point& p) const { return Fits(p) && (!grid_.Walks() || HasGround(p)); }

  // Everywhere that it stands, row after row and floor after floor.
  std::vector<Point> Positions() const;

  // The position nearest a cell of the map where the unit stands, if there is any. Of equals, the
  // one with the least z, then y, then x.
  std::optional<Point> Nearest(Point cell) const;

  // One step to a neighbour, which for a walker may be a climb or a drop.
  double StepCost(Point from, Point to) const;

  // The link of this id, in this direction.
  double LinkCost(std::string_view id, Point from, Point to) const;

  // One step, or a straight or diagonal line of them.
  double LineCost(Point from, Point to) const;

  // A line at any angle: its length times the largest weight of the positions that it touches.
  double ShortcutCost(Point from, Point to) const;

  // The lines between the waypoints, with no links.
  double WalkCost(const std::vector<Point>& waypoints) const;

  // The least cost from a position where the unit stands to every cell, by PlainGrid::IndexOf.
  std::vector<double> CostsFrom(Point start) const { return Spread({start}, /*forward=*/true); }

  // The least cost from every cell to any of these positions, where the unit stands.
  std::vector<double> CostsTo(const std::vector<Point>& ends) const {
    return Spread(ends, /*forward=*/false);
  }

 private:
  // Points go by reference: copying their 12 bytes stalls the search by a third.

  // The largest weight in the body at a position on the map, or 0 if it does not fit.
  double WeightAt(const Point& p) const {
    return (body_weights_.empty() ? grid_.weights : body_weights_)[grid_.IndexOf(p)];
  }
  bool Fits(const Point& p) const { return grid_.Contains(p) && WeightAt(p) > 0; }
  bool FitsThroughout(const Point& a, const Point& b) const;
  bool HasGround(const Point& p) const;
  bool GoesRound(const Point& from, const Point& to) const;
  bool Crosses(const Point& from, const Point& to) const;
  bool WalkerSteps(const Point& from, const Point& to) const;
  double NeighbourCost(const Point& from, const Point& to) const;
  std::vector<double> Spread(const std::vector<Point>& sources, bool forward) const;

  const PlainGrid& grid_;
  std::vector<double> body_weights_;  // Empty when they are the cells' own.
};

}  // namespace keiro::check

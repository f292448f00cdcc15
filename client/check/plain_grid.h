#pragma once

#include <limits>
#include <vector>

namespace keiro::check {

inline constexpr double kNoPath = std::numeric_limits<double>::infinity();

struct Point {
  int x = 0;
  int y = 0;

  friend bool operator==(Point, Point) = default;
};

// The rules of movement and Dijkstra's algorithm, written as plainly as they can be, to check the
// engine's answers against. On purpose it shares nothing with the engine, not even integer costs.
struct PlainGrid {
  int width = 0;
  int height = 0;
  std::vector<double> weights;  // Row after row. 0 is blocked.
  bool diagonals = true;
  int open_sides = 2;  // How many of the cells beside a diagonal step must be open.

  bool Contains(Point p) const { return p.x >= 0 && p.x < width && p.y >= 0 && p.y < height; }
  int IndexOf(Point p) const { return p.y * width + p.x; }
  bool IsOpen(Point p) const { return Contains(p) && weights[IndexOf(p)] > 0; }

  // The cost of a step between neighbours, or kNoPath if it is not allowed.
  double StepCost(Point from, Point to) const;

  // The least cost from an open cell to every cell, row after row.
  std::vector<double> CostsFrom(Point start) const;

  // The cost of walking through the waypoints, or kNoPath if that cannot be done.
  double WalkCost(const std::vector<Point>& waypoints) const;
};

// Whether two costs agree within the 1e-6 that Keiro promises.
bool SameCost(double a, double b);

}  // namespace keiro::check

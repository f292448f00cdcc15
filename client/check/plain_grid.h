#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "client/check/box.h"

namespace keiro::check {

inline constexpr double kNoPath = std::numeric_limits<double>::infinity();

struct Walking {
  int height = 1;
  int step_up = 0;
  int drop = 0;
};

// One direction of a link. A link that goes both ways is two of these with one id.
struct Link {
  std::string id;
  Point from;
  Point to;
  double cost = 0;
};

// A map as one kind of unit finds it. This folder states Keiro's rules over it as plainly as they
// can be stated, to check the engine's answers against. On purpose it shares nothing with the
// engine, not even integer costs.
struct PlainGrid {
  int width = 0;
  int height = 0;
  std::vector<double> weights;  // Row after row and floor after floor. 0 is blocked.
  bool diagonals = true;        // 8 moves rather than 4; flying, 26 rather than 6.
  int open_sides = 2;           // The corner rule: 2 is "never", 1 is "one" and 0 is "always".
  int depth = 1;
  bool flies = false;
  int size = 1;
  std::optional<Walking> walking = {};  // It has no effect on a unit that flies.
  std::vector<Link> links = {};         // Only those that the unit may take.
  std::vector<Box> avoided = {};        // No body overlaps them, but they neither carry nor hide.

  Box Bounds() const { return {{}, width, height, depth}; }
  bool Contains(Point p) const {
    return p.x >= 0 && p.x < width && p.y >= 0 && p.y < height && p.z >= 0 && p.z < depth;
  }
  int IndexOf(Point p) const { return (p.z * height + p.y) * width + p.x; }
  Point PointAt(int index) const {
    return {index % width, index / width % height, index / width / height};
  }
  // Whether the cell is open. Movement::Stands says whether the unit can be there.
  bool IsOpen(Point p) const { return Contains(p) && weights[IndexOf(p)] > 0; }

  bool Walks() const { return walking && !flies; }
  bool AmongVoxels() const { return walking || flies; }

  // The cells that the unit covers at a position.
  Box BodyAt(Point position) const;

  // Between the nearest cells of two boxes on the map. Unless the unit is among voxels, a floor
  // counts as 2^17 cells, which is more than any distance on one floor.
  int64_t SquaredDistance(const Box& a, const Box& b) const;

  // Movement's calls of the same names. To ask many times about a unit that covers several cells or
  // avoids some, keep a Movement.
  double StepCost(Point from, Point to) const;
  std::vector<double> CostsFrom(Point start) const;
  double WalkCost(const std::vector<Point>& waypoints) const;
};

// Whether two costs agree within the 1e-6 that Keiro promises.
bool SameCost(double a, double b);

// Whether `a` is less than `b`, or the same cost.
inline bool NoDearer(double a, double b) { return a < b || SameCost(a, b); }

}  // namespace keiro::check

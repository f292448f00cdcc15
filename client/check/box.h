#pragma once

#include <algorithm>
#include <cstdlib>

namespace keiro::check {

struct Point {
  int x = 0;
  int y = 0;
  int z = 0;

  friend bool operator==(Point, Point) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

// A rectangle of cells, on one floor or through several.
struct Box {
  Point origin;
  int width = 1;
  int height = 1;
  int depth = 1;

  // The smallest box that holds both cells.
  static Box Spanning(Point a, Point b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            std::abs(a.x - b.x) + 1,
            std::abs(a.y - b.y) + 1,
            std::abs(a.z - b.z) + 1};
  }

  bool empty() const { return width <= 0 || height <= 0 || depth <= 0; }
  Point last() const { return origin + Point{width - 1, height - 1, depth - 1}; }

  // These three take boxes that lie anywhere, without overflow.
  Box Intersection(const Box& other) const;
  bool Overlaps(const Box& other) const { return !Intersection(other).empty(); }
  bool Contains(Point p) const { return Overlaps({p}); }

  // The cell of this box that is nearest to `p`.
  Point NearestTo(Point p) const;

  // The cells of this box that are nearest to `other`. They tie along any axis where both overlap.
  Box PartNearestTo(const Box& other) const;

  // These three visit cells row after row and floor after floor.
  bool All(const auto& holds) const {
    for (int z = origin.z; z < origin.z + depth; ++z) {
      for (int y = origin.y; y < origin.y + height; ++y) {
        for (int x = origin.x; x < origin.x + width; ++x) {
          if (!holds(Point{x, y, z})) return false;
        }
      }
    }
    return true;
  }
  bool Any(const auto& holds) const {
    return !All([&](Point p) { return !holds(p); });
  }
  void ForEach(const auto& visit) const {
    All([&](Point p) {
      visit(p);
      return true;
    });
  }
};

}  // namespace keiro::check

#pragma once

#include "absl/status/statusor.h"
#include "server/grid/shape.h"

namespace keiro::grid {

// A place or an offset on a floor, in a game's own units or in cells.
struct Vector {
  double x = 0;
  double y = 0;

  friend bool operator==(Vector, Vector) = default;
};

// Where a map's cells lie in a game's own world: cell x,y has its first corner at
// `origin + x * column + y * row`.
//
// Its cells are large enough, beside the numbers that place them, that the centre of any cell comes
// back to that cell through doubles.
class Frame {
 public:
  // The identity.
  Frame() = default;
  static absl::StatusOr<Frame> Create(Vector origin, Vector column, Vector row);

  Vector origin() const { return origin_; }
  Vector column() const { return column_; }
  Vector row() const { return row_; }

  Vector ToWorld(Vector cells) const {
    return {origin_.x + cells.x * column_.x + cells.y * row_.x,
            origin_.y + cells.x * column_.y + cells.y * row_.y};
  }
  Vector ToCells(Vector world) const;

  // What to add to a cell of `old` to keep its place in the world, if the two differ only by whole
  // cells of origin. Otherwise nothing.
  Voxel ShiftFrom(const Frame& old) const;

  friend bool operator==(const Frame&, const Frame&) = default;

 private:
  Frame(Vector origin, Vector column, Vector row) : origin_(origin), column_(column), row_(row) {}

  Vector origin_;
  Vector column_ = {1, 0};
  Vector row_ = {0, 1};
};

}  // namespace keiro::grid

#pragma once

#include <optional>

#include "server/grid/cell.h"
#include "server/grid/steps.h"

namespace keiro::pathset {

// A cell of a block: so many steps along, and so many across.
struct Place {
  int column = 0;
  int row = 0;

  friend bool operator==(Place, Place) = default;
};

// A parallelogram that is crossed by two kinds of step: a straight one *along* it, and one *across*
// it, which is the diagonal beside that, or with 4 moves the straight step at a right angle.
//
// However those steps are ordered they cost the same, so each place has one cost from the start.
struct Block {
  grid::Cell origin;
  grid::Cell along;
  grid::Cell across;
  grid::Cost cost = 0;  // At the origin.
  int columns = 0;
  int rows = 0;

  bool diagonal() const { return across.x != 0 && across.y != 0; }
  grid::Cost across_cost() const { return diagonal() ? grid::kDiagonal : grid::kStraight; }

  grid::Cell CellAt(Place place) const {
    return origin + along * place.column + across * place.row;
  }
  grid::Cost CostAt(Place place) const {
    return cost + place.column * grid::kStraight + place.row * across_cost();
  }

  // Where a cell would be, were the block endless.
  Place PlaceOf(grid::Cell cell) const {
    const auto [dx, dy] = cell - origin;
    const int row = along.y == 0 ? dy * across.y : dx * across.x;
    return {dx * along.x + dy * along.y - (diagonal() ? row : 0), row};
  }

  std::optional<Place> Find(grid::Cell cell) const {
    const Place place = PlaceOf(cell);
    const bool inside =
        place.column >= 0 && place.column < columns && place.row >= 0 && place.row < rows;
    return inside ? std::optional(place) : std::nullopt;
  }

  // The same cells, crossed the other way. Costs are negated, so that they still rise.
  Block Reversed() const {
    const Place far = Reversed({});
    return {CellAt(far), along * -1, across * -1, -CostAt(far), columns, rows};
  }
  Place Reversed(Place place) const { return {columns - 1 - place.column, rows - 1 - place.row}; }
};

}  // namespace keiro::pathset

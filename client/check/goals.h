#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "client/check/plain_grid.h"
#include "client/check/terms.h"

namespace keiro::check {

// Where a path may end. Of the terms, it reads `within`, `sight`, `see_through` and `flee`.
class Goals {
 public:
  // There must be a box, and each must have a cell on the map.
  Goals(const PlainGrid& grid, const std::vector<Box>& boxes, const Terms& terms);

  // Whether a unit that stands at this position has arrived.
  bool AreMetAt(Point position) const;

  // The positions, of those given, where it has.
  std::vector<Point> Among(std::vector<Point> positions) const;

  // The index of the goal that a path which ends here leads to: of those that are met, or else of
  // all, the nearest, and the first of equals.
  size_t Winner(Point position) const;

  // What `partial` makes least: the squared distance to the nearest goal, negated when fleeing.
  int64_t Remoteness(Point position) const;

 private:
  int64_t SquaredDistance(Point position, const Box& goal) const;
  bool Meets(Point position, const Box& goal) const;
  bool Sees(Point position, const Box& goal) const;

  PlainGrid grid_;  // Its open cells are those that can be seen through.
  std::vector<Box> boxes_;
  std::optional<double> within_;
  std::optional<double> flee_;
  bool sight_;
};

// A flow field's costs: the least from every cell to a goal, by PlainGrid::IndexOf. Every box of
// `terms.avoid` applies, and `max_cost` is left to the caller.
std::vector<double> CostsToGoals(PlainGrid grid, const std::vector<Box>& boxes,
                                 const Terms& terms = {});

}  // namespace keiro::check

#pragma once

#include <vector>

#include "client/check/plain_grid.h"
#include "client/check/terms.h"

namespace keiro::check {

// As keiro.v1.PathStatus, with the same numbers.
enum class Status {
  kFound = 1,
  kUnreachable,
  kGoalBlocked,
  kStartBlocked,
  kOutOfBounds,
  kLimitReached,
  kPartial,
};

// "FOUND", "GOAL_BLOCKED" and so on.
const char* NameOf(Status status);

inline bool HasPath(Status status) {
  return status == Status::kFound || status == Status::kPartial;
}

struct Query {
  Point start;
  std::vector<Box> goals;  // At least one.
  Terms terms = {};
};

// What a right answer to a query says.
struct Solution {
  Status status = Status::kUnreachable;  // With no regard to the limits.
  double cost = 0;                       // 0 when there is no path.
  Point start = {};                      // Where the path begins, after any snap.
  std::vector<Point> ends = {};          // Every position where it may end.
  bool may_reach_limit = false;          // LIMIT_REACHED is right too.
  bool must_reach_limit = false;         // Nothing else is.

  bool Accepts(Status given) const {
    return given == Status::kLimitReached ? may_reach_limit : given == status && !must_reach_limit;
  }
};

// The grid that a query moves on: it also avoids those of the query's boxes that are not left out.
PlainGrid GridFor(PlainGrid grid, const Query& query);

Solution Solve(const PlainGrid& grid, const Query& query);

}  // namespace keiro::check

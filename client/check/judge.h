#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "client/check/plain_grid.h"
#include "client/check/query.h"

namespace keiro::check {

// A place where a path takes a link: from this waypoint to the next.
struct Hop {
  size_t waypoint = 0;
  std::string link;
};

// What the engine said, as keiro.v1.Path describes it.
struct Answer {
  Status status = Status::kUnreachable;
  double cost = 0;
  std::vector<Point> waypoints = {};
  std::vector<Hop> hops = {};
  double smooth_cost = 0;
  size_t goal = 0;
};

// What is wrong with an answer, or nothing if it is right. A list of every cell is judged as
// waypoints are, but is never smoothed, so judge it with `smooth` off.
std::string Judge(const PlainGrid& grid, const Query& query, const Answer& answer);

// The same, to judge many answers by one `Solve(grid, query)`.
std::string Judge(const PlainGrid& grid, const Query& query, const Solution& solution,
                  const Answer& answer);

// The same for the status and the cost alone.
std::string JudgeCost(const Solution& solution, const Answer& answer);

}  // namespace keiro::check

// A question about one path, and its answer.

#pragma once

#include <cstdint>
#include <span>

#include "server/grid/cell.h"
#include "server/grid/steps.h"

namespace keiro::route {

// A way to search. It never changes the cost, and one that cannot serve a query gives way to one
// that can.
enum class Algorithm { kAuto, kAStar, kJump, kPresearch, kPresearchSides, kLandmarks };

struct Query {
  grid::Cell start;
  grid::Cell goal;
  Algorithm algorithm = Algorithm::kAuto;
};

enum class PathStatus {
  kFound,
  kUnreachable,
  kGoalBlocked,
  kStartBlocked,
  kOutOfBounds,
  kLimitReached
};

// The part of the engine that answered.
enum class Layer { kEndpoints, kRegions, kAStar, kPresearch, kJump, kLandmarks, kDirect, kLabels };

struct Answer {
  PathStatus status = PathStatus::kFound;
  Layer layer = Layer::kEndpoints;
  grid::Cost cost = 0;                         // In the board's reduced weights.
  std::span<const grid::Cell> waypoints = {};  // Held by the searcher, until its next query.
  uint32_t effort = 0;                         // How many nodes the search reached.
};

}  // namespace keiro::route

// A question about one path, and its answer.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "server/grid/cell.h"
#include "server/grid/steps.h"
#include "server/route/terms.h"
#include "server/search/path.h"

namespace keiro::route {

// A way to search. It never changes the cost, and one that cannot serve a query gives way to one
// that can.
enum class Algorithm { kAuto, kAStar, kJump, kPresearch, kPresearchSides, kLandmarks };

struct Query {
  // In the short form, which is quicker to answer, if there is one goal of one cell.
  static Query Between(const grid::Shape& shape, grid::Voxel start,
                       std::span<const grid::Box> goals, Algorithm algorithm) {
    const bool one_cell = goals.size() == 1 && goals[0].least == goals[0].most;
    return {shape.Place(start), shape.Place(goals[0].least), algorithm,
            one_cell ? goals.first(0) : goals};
  }

  grid::Cell start;
  grid::Cell goal;
  Algorithm algorithm = Algorithm::kAuto;
  std::span<const grid::Box> goals = {};  // In place of `goal`, if there are any.
  const Terms* terms = nullptr;

  const Terms& GetTerms() const {
    static const Terms none;
    return terms == nullptr ? none : *terms;
  }
};

// Makes `destination` the positions where the query's path may end. Returns false if a goal lies
// wholly off the map.
inline bool Aim(const grid::Board& board, const Query& query, search::Destination& destination) {
  if (!query.goals.empty()) return query.GetTerms().Aim(board, query.goals, destination);
  return board.layout().extent().Contains(query.goal) &&
         query.GetTerms().Aim(board, std::array{grid::Box{board.map().shape().VoxelOf(query.goal)}},
                              destination);
}

enum class PathStatus {
  kFound,
  kUnreachable,
  kGoalBlocked,
  kStartBlocked,
  kOutOfBounds,
  kLimitReached,
  kPartial,
};

// The part of the engine that answered.
enum class Layer {
  kEndpoints,
  kRegions,
  kAStar,
  kPresearch,
  kJump,
  kLandmarks,
  kDirect,
  kLabels,
  kTiles,
  kGuidedTiles
};

struct Answer {
  PathStatus status = PathStatus::kFound;
  Layer layer = Layer::kEndpoints;
  grid::Cost cost = 0;                         // In the board's reduced weights.
  std::span<const grid::Cell> waypoints = {};  // Held by the searcher, until its next query.
  uint32_t effort = 0;                         // How many nodes it reached, or as much work.
  std::span<const search::Hop> hops = {};
  // If smoothing was asked for: the smoothed path, which is held likewise, and how much less it
  // costs.
  const search::Path* smooth = nullptr;
  double saving = 0;
  uint32_t goal = 0;  // The index of the one that it leads to.

  bool has_path() const { return status == PathStatus::kFound || status == PathStatus::kPartial; }
};

}  // namespace keiro::route

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/search/graph.h"
#include "server/search/move_graph.h"
#include "server/search/path.h"
#include "server/search/space.h"

namespace keiro::search {

// Prices paths and makes them better looking, at no more cost. It keeps its memory between uses.
// Not thread-safe.
class PathShaper {
 public:
  // What a path costs in `space`. Nothing if it cannot be taken there.
  std::optional<Cost> CostOf(const Space& space, std::span<const grid::Cell> waypoints,
                             std::span<const Hop> hops);

  // Joins legs that have one direction, wherever moving one past the legs between costs the same.
  void ReduceTurns(const Space& space, Path& path);

  // Replaces `smooth` with a path less the waypoints that a line at any angle can skip, and returns
  // what that saves. Such a line touches only open positions, and costs its length times their
  // largest weight.
  double Smooth(const Space& space, std::span<const grid::Cell> waypoints,
                std::span<const Hop> hops, Path& smooth);

 private:
  // For each stretch between links, `shape()` turns its waypoints in `run_` into those in `kept_`.
  template <typename Shape>
  void ForEachRun(const Space& space, std::span<const grid::Cell> waypoints,
                  std::span<const Hop> hops, Path& shaped, Shape shape);
  bool JoinLastLeg(const grid::Box& map, MoveGraph& moves);

  std::vector<Edge> edges_;
  std::vector<grid::Voxel> run_;
  std::vector<grid::Voxel> kept_;
  Path spare_;
};

}  // namespace keiro::search

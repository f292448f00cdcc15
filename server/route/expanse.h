#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/grid/link_graph.h"
#include "server/route/workspace.h"
#include "server/search/space.h"
#include "server/search/trace.h"

namespace keiro::route {

// The least costs from some sources to everywhere, or backward from everywhere to them: by tile
// search on floors, and by Dijkstra's algorithm among voxels. It lasts until its workspace is next
// used.
class Expanse {
 public:
  // `sources` are open. It stops at the limits, or once every one of `wanted`, if any, has its
  // cost.
  Expanse(const search::Space& space, grid::Flow flow, std::span<const grid::Node> sources,
          Workspace& workspace, search::Limits limits = {},
          std::span<const grid::Node> wanted = {});

  // False if it stopped for the effort or an interrupt, and then its costs mean nothing.
  bool complete() const { return complete_; }

  int64_t effort() const {
    return retreats_.has_value() ? workspace_.tiles.effort() : workspace_.astar.tree().size();
  }

  // kEndless for a position that it did not reach.
  grid::Cost CostAt(grid::Node node) const {
    return retreats_.has_value() ? workspace_.tiles.CostAt(node) : TreeCostAt(node);
  }

  // For a position that it reached: the move to take back, which backward is the move to make.
  search::Retreat RetreatFrom(grid::Node node) {
    if (retreats_.has_value()) return retreats_->From(node);
    return RetreatIn(workspace_.astar.tree(), ways_, flow_, workspace_.astar.tree().Find(node));
  }

  // As for a TileSearch. Among voxels it knows no steps, and gives nothing.
  std::vector<uint8_t> StepsBack(grid::Node first, grid::Node last) const {
    return retreats_.has_value() ? workspace_.tiles.StepsBack(first, last) : std::vector<uint8_t>();
  }

  // Visits the positions that it reached, a few at a time and some more than once.
  void ForEachReached(absl::FunctionRef<void(grid::TileCells)> visit) const;

 private:
  grid::Cost TreeCostAt(grid::Node node) const;

  const grid::Ways& ways_;
  grid::Flow flow_;
  Workspace& workspace_;
  grid::Cost most_;
  std::optional<search::TileRetreats> retreats_;  // On floors.
  bool complete_ = true;
};

}  // namespace keiro::route

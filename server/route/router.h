#pragma once

#include <optional>
#include <span>

#include "server/grid/cell.h"
#include "server/route/guidance.h"
#include "server/route/query.h"
#include "server/route/view.h"
#include "server/route/workspace.h"
#include "server/search/destination.h"
#include "server/search/space.h"

namespace keiro::route {

// Picks the fastest exact way to find a path on one view, and finds it. It is made for one query,
// and leaves the path in the workspace.
class Router {
 public:
  struct Options {
    Algorithm algorithm = Algorithm::kAuto;
    search::Limits limits = {};
    bool repeatable = false;
  };

  Router(const View& view, Workspace& workspace, Options options);

  // Between two open cells, with nothing avoided, under plain rules.
  Answer ToCell(grid::Cell start, grid::Cell goal);

  // From a position of `space` that is not in `destination`. `ends` lists every position of that
  // which might be reached, unless it is empty.
  Answer To(const search::Space& space, grid::Cell start, const search::Destination& destination,
            std::span<const grid::Node> ends);

  // The least cost between two open cells, or kEndless, if labels hold and know it. It gives the
  // path too, unless that is null.
  std::optional<grid::Cost> LookUp(grid::Cell start, grid::Cell goal, search::Path* path);

  // The answer for the cheapest of a few ends, likewise.
  std::optional<Answer> ByLabels(grid::Cell start, std::span<const grid::Node> ends);

 private:
  // The answer under plain rules, if it can be had without a search.
  std::optional<Answer> WithoutSearch(grid::Cell start, grid::Cell goal);
  void JumpTo(grid::Cell start, grid::Cell goal, search::Path& path) const;
  bool IsTooShortForLabels(grid::Cell start, grid::Cell goal) const;
  bool FindsFreePath(grid::Cell start, grid::Cell goal);

  // By labels or jumps, where the rules and the ends allow either. It ignores what is avoided.
  std::optional<Answer> ByJumps(grid::Cell start, const search::Destination& destination,
                                std::span<const grid::Node> ends);

  Answer ByTiles(const search::Space& space, grid::Cell start, const Guidance& guidance,
                 std::span<const grid::Node> ends);
  Answer ByMoves(const search::Space& space, grid::Cell start, const Guidance& guidance,
                 std::span<const grid::Node> ends);

  Pocket PocketOf(const search::Space& space, grid::Cell start, std::span<const grid::Node> ends);
  // `ends` are those of a search that avoids nothing, if they are known.
  template <search::Graph G, search::Target T>
  Answer Search(Layer layer, G& graph, grid::Cell start, const T& target,
                std::span<const grid::Node> ends = {});
  Answer ByDetours(const search::Space& space, grid::Voxel start, grid::Voxel goal);
  template <search::Graph G>
  Answer Race(Layer layer, const search::Space& space, G& forward_moves, G& backward_moves,
              grid::Cell start, const Guidance& to_ends, std::span<const grid::Node> ends);
  Answer Conclude(Layer layer, const search::AStar& astar, grid::Flow flow,
                  std::optional<uint32_t> end);
  Answer Found(Layer layer, grid::Cost cost, uint32_t effort = 0) const;
  Answer Straightened(const search::Space& space, const Answer& answer);

  const View& view_;
  const grid::Board& board_;
  Workspace& workspace_;
  Options options_;
  // Null unless they hold and may be used.
  const presearch::Landmarks* landmarks_;
  const presearch::Labels* labels_;
};

}  // namespace keiro::route

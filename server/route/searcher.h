#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "server/grid/cell.h"
#include "server/route/query.h"
#include "server/route/view.h"
#include "server/route/workspace.h"
#include "server/search/destination.h"
#include "server/search/reach_flood.h"
#include "server/search/shortest_edges.h"
#include "server/search/space.h"

namespace keiro::route {

// Answers queries for one path, on whatever terms.
//
// It holds only scratch memory, so one searcher serves any map, and a warm one allocates nothing
// for a plain query. Not thread-safe.
class Searcher {
 public:
  using Edges = std::optional<std::span<const search::ShortestEdges::Found>>;

  // kLimitReached if it is interrupted.
  Answer FindPath(const View& view, const Query& query);

  // The status that FindPath would give, mostly with no search. The query has no terms.
  Answer CheckReachable(const View& view, const Query& query);

  // The jumps that make up the shortest paths between two cells, which must cost `least`, under
  // plain rules. They last until the next call. Nothing if it would have to look at more than
  // `most`.
  Edges FindShortestJumps(const View& view, grid::Cell start, grid::Cell goal, grid::Cost least,
                          size_t most);
  // The same for any query, as single moves and links. `answer` must be exact, and have a path.
  Edges FindShortestMoves(const View& view, const Query& query, const Answer& answer, size_t most);

  // Where the query's unit may go. It lasts until the next call.
  search::Space SpaceOf(const View& view, const Query& query);

  Workspace& workspace() { return workspace_; }
  // The memory that its largest search so far needed.
  size_t bytes() const { return workspace_.bytes() + reach_flood_.bytes() + avoidance_.bytes(); }

 private:
  class Job;

  Workspace workspace_;
  search::ShortestEdges shortest_edges_;
  search::ReachFlood reach_flood_;
  search::Avoidance avoidance_;
  search::Destination destination_;
  std::vector<grid::Node> ends_;
  search::Path smooth_;
};

}  // namespace keiro::route

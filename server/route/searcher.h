#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "server/grid/cell.h"
#include "server/route/query.h"
#include "server/route/view.h"
#include "server/search/astar.h"
#include "server/search/graph.h"
#include "server/search/shortest_edges.h"

namespace keiro::route {

// Answers queries, each in the fastest exact way that its view allows.
//
// It holds only scratch memory, so one searcher serves any map, and a warm one allocates nothing.
// Not thread-safe.
class Searcher {
 public:
  Answer FindPath(const View& view, const Query& query);

  // The jumps that make up the shortest paths between two cells, which must cost `least`, on a
  // board whose weights are uniform. They last until the next call. Nothing if it would
  // have to look at more than `most`.
  std::optional<std::span<const search::ShortestEdges::Found>> FindShortestJumps(
      const View& view, grid::Cell start, grid::Cell goal, grid::Cost least, size_t most);

  // The memory that its largest search so far needed.
  size_t bytes() const { return astar_.tree().bytes(); }

 private:
  // The answer, if it can be had without a search.
  std::optional<Answer> LookUp(const View& view, grid::Cell start, grid::Cell goal);

  template <search::Graph G, search::Target T>
  Answer Search(Layer layer, const grid::Board& board, G& graph, grid::Node start, const T& target);

  search::AStar astar_;
  search::ShortestEdges shortest_edges_;
  presearch::Oracle::Scratch labels_;
  std::vector<search::Edge> edges_;
  std::vector<grid::Cell> waypoints_;
};

}  // namespace keiro::route

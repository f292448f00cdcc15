// Reading paths off a search that has ended.

#pragma once

#include <array>
#include <cstdint>

#include "server/grid/link_graph.h"
#include "server/search/path.h"
#include "server/search/search_tree.h"
#include "server/search/space.h"
#include "server/search/tile_search.h"

namespace keiro::search {

// The move by which a search best reached a node, taken back. At a source it leads nowhere.
struct Retreat {
  Node to = 0;
  const grid::LinkGraph::Arc* link = nullptr;
};

// For an entry of a tree that was grown with `flow`.
Retreat RetreatIn(const SearchTree& tree, const grid::Ways& ways, grid::Flow flow, uint32_t index);

// Takes back the moves of a TileSearch, from cells whose costs are the least. Of equally good
// steps it takes the one that it took last, which keeps turns few.
class TileRetreats {
 public:
  TileRetreats(const TileSearch& search, const Space& space, grid::Flow flow);

  Retreat From(Node node);

 private:
  const TileSearch& search_;
  Space space_;
  grid::Flow flow_;
  std::array<int, 8> offsets_ = {};
  int direction_ = 0;
};

// Replaces `path` with the one between a source and `end`, the way that a unit would take it. An
// edge on a floor that is not one line bends once, as a JumpGraph's do.
void Trace(const SearchTree& tree, const grid::Ways& ways, grid::Flow flow, uint32_t end,
           Path& path);
// The same for a forward search.
void Trace(const TileSearch& search, const Space& space, Node end, Path& path);

}  // namespace keiro::search

// Pictures of a view and of a search on it, for tools that show them.
//
// They only read what searches read or leave behind, so no search does anything for their sake. A
// window must lie on the map. A picture means nothing if it was interrupted.

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/grid/board.h"
#include "server/grid/window.h"
#include "server/presearch/landmarks.h"
#include "server/route/query.h"
#include "server/route/view.h"
#include "server/route/workspace.h"

namespace keiro::route {

struct GroundPicture {
  std::string terrain;  // Of each sample's first cell.
  std::string covered;  // One bit a sample, lowest first: whether an obstacle stands on that cell.
  std::string open;     // The share of its cells that are open, in 255ths, rounded up.
};
GroundPicture DrawGround(const grid::Board& board, const grid::Window& window);

// The regions of exactly this version, which a view's own may be coarser than.
struct RegionPicture {
  static constexpr size_t kMostRanked = 254;

  uint32_t count = 0;
  std::vector<uint32_t> sizes;  // Of the ranked ones, the largest first.
  // For each sample's first position with room: its region's place in `sizes` from 1, or else
  // kMostRanked + 1. 0 if it has none.
  std::string ranks;
};
RegionPicture DrawRegions(const View& view, const grid::Window& window);

// For each sample's first covered cell, its cost from the source as users count it, or else -1.
std::vector<float> DrawCostMap(const presearch::Landmarks& landmarks, int index,
                               const grid::Window& window);

struct SearchPicture {
  uint32_t expanded = 0;  // On the whole map.
  // For each sample: 0 if none of its cells was expanded, or else how early the first of them was
  // reached, from 1 to 255.
  std::string order;
};
// Of the search that gave an answer by `layer`. It must be the only query since `workspace` was
// last told to ForgetSearches.
SearchPicture DrawSearch(const grid::Ways& ways, const Workspace& workspace, Layer layer,
                         const std::optional<grid::Window>& window);

}  // namespace keiro::route

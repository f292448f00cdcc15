#include "server/presearch/published_method.h"

#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

#include "server/presearch/landmark_sources.h"

namespace keiro::presearch {
namespace {

// How far `query` goes in the direction of `aim`.
double Along(grid::Cell aim, grid::Cell query) {
  const double dot = static_cast<double>(aim.x) * query.x + static_cast<double>(aim.y) * query.y;
  return dot == 0 ? 0 : dot / std::hypot(aim.x, aim.y);
}

}  // namespace

PublishedMethod::PublishedMethod(const grid::Board& board, const Landmarks& landmarks,
                                 SourceSet set, grid::Cell start, grid::Cell goal)
    : landmarks_(landmarks),
      steps_(board.open(), board.rule()),
      start_(board.layout().NodeOf(start)),
      goal_(board, goal) {
  const grid::Extent extent = board.layout().extent();
  std::pair<double, Cost> best = {std::numeric_limits<double>::lowest(), 0};
  for (int index = static_cast<int>(set); index < static_cast<int>(set) + 4; ++index) {
    const std::pair fit = {
        Along(Anchor(extent, index ^ 2) - Anchor(extent, index), goal - start),
        std::abs(landmarks.CostAt(index, goal_.node()) - landmarks.CostAt(index, start_))};
    if (fit <= best) continue;
    best = fit;
    cost_map_ = index;
  }
}

}  // namespace keiro::presearch

#include "server/route/terms.h"

#include <algorithm>

namespace keiro::route {

bool Terms::Aim(const grid::Board& board, std::span<const grid::Box> goals,
                search::Destination& destination) const {
  const auto is_off_map = [&](const grid::Box& goal) {
    return Overlap(goal, board.map().shape().box()).empty();
  };
  if (std::ranges::any_of(goals, is_off_map)) return false;

  search::Destination::Approach approach = {within, flee};
  if (sight.has_value()) {
    using search::kLooksPerEffort;
    approach.most_looked_at =
        std::min(max_effort.value_or(kMostLooks), kMostLooks / kLooksPerEffort) * kLooksPerEffort;
    grid::TerrainSet see_through = board.weights().open();
    if (!sight->empty()) {
      if (const auto seer = board.map().Resolve({*sight}); seer.ok())
        see_through = seer->Enterable();
    }
    approach.sight.emplace(board.map(), see_through,
                           board.rules().motion != grid::Motion::kOnFloors);
  }
  destination.Reset(board.ways(), goals, approach);
  return true;
}

search::Limits Terms::LimitsOn(const grid::Board& board) const {
  search::Limits limits;
  if (max_cost.has_value()) limits.cost = board.weights().ToLimit(*max_cost);
  if (max_effort.has_value()) limits.effort = *max_effort;
  return limits;
}

}  // namespace keiro::route

#include "server/pursuit/pill_finder.h"

#include <bit>

namespace keiro::pursuit {

PillFinder::Nearest PillFinder::Find(const Game& game, const State& state, const Ways& ways,
                                     int most) {
  Nearest nearest = {most, 0};
  if (state.pills_left == std::popcount(state.power_pills)) return nearest;
  paths_.resize(game.graph().spots());
  const auto reach = [&](Move move, Nearest path) {
    Nearest& known = paths_[game[move].to];
    if (known.ways == 0) {
      known = path;
      reached_.push_back(game[move].to);
    } else if (known.steps == path.steps) {
      known.ways |= path.ways;
    }
  };
  for (int way = 0; way < ways.size; ++way) reach(ways.moves[way], {1, 1U << way});
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile.
  for (size_t i = 0; i < reached_.size(); ++i) {
    const Spot spot = reached_[i];
    const Nearest path = paths_[spot];
    if (path.steps > nearest.steps) break;
    if (state.pills.Has(spot)) nearest = {path.steps, nearest.ways | path.ways};
    for (const Move exit : game.graph().Exits(spot)) reach(exit, {path.steps + 1, path.ways});
  }
  for (const Spot spot : reached_) paths_[spot] = {};
  reached_.clear();
  return nearest;
}

}  // namespace keiro::pursuit

#include "server/pursuit/state.h"

namespace keiro::pursuit {

void State::LayPills(const Graph& graph, std::span<const grid::Cell> plain,
                     std::span<const grid::Cell> power) {
  pills = Pills(graph.spots());
  power_pills = 0;
  pills_left = 0;
  const auto lay = [&](std::span<const grid::Cell> cells, auto add) {
    for (const grid::Cell cell : cells) {
      const Spot spot = graph.Find(cell);
      if (spot != kNone && (HasPowerPill(spot) || pills.Has(spot))) continue;
      ++pills_left;
      if (spot != kNone) add(spot);
    }
  };
  lay(power, [&](Spot spot) { power_pills |= 1U << spot; });
  lay(plain, [&](Spot spot) { pills.Add(spot); });
}

}  // namespace keiro::pursuit

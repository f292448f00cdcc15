#include "server/pursuit/safe_paths.h"

#include <algorithm>
#include <bit>

#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

// Fitted by an evolution strategy, in games against the `rules` team.
constexpr int kFurthestLook = 120;  // In ticks.
constexpr float kPatience = 15;     // Points that are this many ticks off count half.
constexpr float kPillPull = 16;     // Towards the nearest pill, whether or not that is safe.
constexpr int kPreyReachPercent = 70;
constexpr float kPreyShare = 0.25F;  // Of its bounty, for a step towards a frightened chaser.
constexpr int kAmbushRange = 90;
constexpr float kAmbushWorth = 3;      // For each step by which a chaser is within that range.
constexpr float kThrift = 250;         // What a power pill is worth for later.
constexpr float kRefugeShare = 0.85F;  // Of ample room, for one that it can reach.

// How far the safe paths go, in steps or ticks.
struct Expanse {
  float Room() const {
    return 3.25F * static_cast<float>(std::min(depth, 46)) +
           1.2F * static_cast<float>(std::min(trail, 60)) +
           0.5F * static_cast<float>(std::min(length, 80));
  }

  int depth = 0;   // The longest of them.
  int trail = 0;   // The longest that the target can put off a catch by running to one place.
  int length = 0;  // About all of them together.
};

float Discounted(float points, int ticks) {
  return points * kPatience / (kPatience + static_cast<float>(ticks));
}

// What a power pill is worth now. Below 0 it is better saved for when the chasers are near.
float AppetiteFor(const Game& game, const State& state, Spot power_pill) {
  if (state.pills_left == std::popcount(state.power_pills)) return kPowerPillScore;
  const Field field = game.To(power_pill);
  int nearness = 0;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    if (chaser.away == 0 && chaser.frightened == 0)
      nearness += std::max(0, kAmbushRange - field.From(game[chaser.at]));
  }
  return kAmbushWorth * static_cast<float>(nearness) - kThrift;
}

}  // namespace

std::array<SafePaths::Prospect, kMostExits> SafePaths::Survey(const Game& game, State state,
                                                              const Ways& ways) {
  for (Mover& chaser : state.chasers) chaser.next = kNone;
  threats_.assign(game.graph().junctions(), -1);
  const PillFinder::Nearest pill = pill_finder_.Find(game, state, ways, kFar);
  const Mover* const prey = PreyOf(game, state, kPreyReachPercent);
  std::array<Prospect, kMostExits> prospects;
  for (int way = 0; way < ways.size; ++way) {
    prospects[way] = Explore(game, state, ways.moves[way]);
    if (pill.IsLedToBy(way)) prospects[way].gain += kPillPull;
    if (prey != nullptr && ClosingOn(game, state, *prey, ways.moves[way]) > 0)
      prospects[way].gain += kPreyShare * static_cast<float>(BountyAfter(state.meals));
  }
  return prospects;
}

SafePaths::Prospect SafePaths::Explore(const Game& game, const State& state, Move first) {
  Prospect prospect;
  Expanse expanse;
  bool refuge = false;
  reached_.assign(game.graph().junctions(), false);
  const auto go = [&](const Arrival& from, Move move) {
    const Step& way = game[move];
    if (IsBarred(game, state, move, from.ticks)) return;
    int& threat = threats_[way.ahead];
    if (threat < 0) threat = ThreatAt(game, state, way.ahead);
    const int ticks = from.ticks + game.rules().target_speed.TicksFor(way.left + 1);
    if (ticks + game.rules().catch_distance >= threat) return;
    const auto points = static_cast<float>(kPillScore * state.pills.CountAlong(way));
    const float gain = from.gain + Discounted(points, from.ticks);
    prospect.gain = std::max(prospect.gain, gain);
    if (reached_[way.ahead]) return;
    queue_.push_back({ticks, game.graph().LaneEnd(move), gain});
    std::push_heap(queue_.begin(), queue_.end());
  };

  go({0, state.target.at, 0}, first);
  if (queue_.empty()) return {static_cast<float>(MarginOf(game, state, first)), 0};
  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end());
    const Arrival arrival = queue_.back();
    queue_.pop_back();
    const Spot junction = game[arrival.by].to;
    if (reached_[junction]) continue;
    reached_[junction] = true;
    expanse = {arrival.ticks, std::max(expanse.trail, threats_[junction]),
               expanse.length + game.graph().scale()};
    if (state.HasPowerPill(junction)) {
      refuge = true;
      const float appetite = AppetiteFor(game, state, junction);
      if (arrival.by == first) prospect.gain = appetite;
      if (appetite > 0)
        prospect.gain = std::max(prospect.gain, arrival.gain + Discounted(appetite, arrival.ticks));
    } else if (arrival.ticks < kFurthestLook) {
      for (const Move move : game.graph().WaysOn(arrival.by, false)) go(arrival, move);
    }
  }
  prospect.room =
      std::max(expanse.Room(), refuge ? kRefugeShare * Expanse{kFar, kFar, kFar}.Room() : 0);
  return prospect;
}

}  // namespace keiro::pursuit

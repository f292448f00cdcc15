#include "server/pursuit/safe_paths.h"

#include <algorithm>
#include <bit>

#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

constexpr int kFurthestLook = 120;  // In ticks.
constexpr int kAmpleDepth = 46;
constexpr int kAmpleTrail = 60;
constexpr int kAmpleJunctions = 4;
constexpr float kDepthWorth = 3.25F;
constexpr float kTrailWorth = 1.2F;
constexpr float kJunctionWorth = 10;
constexpr float kPatience = 15;  // Points that are this many ticks off count half.
constexpr float kPillPull = 16;
constexpr int kAmbushRange = 90;
constexpr float kAmbushWorth = 3;
constexpr float kThrift = 250;
constexpr float kPreyShare = 0.25F;
constexpr float kPreyReach = 0.7F;
constexpr float kRefugeShare = 0.85F;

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
  std::array<Prospect, kMostExits> prospects;
  for (int way = 0; way < ways.size; ++way) {
    prospects[way] = Explore(game, state, ways.moves[way]);
  }
  const PillFinder::Nearest pill = pill_finder_.Find(game, state, ways, kFar);
  for (int way = 0; way < ways.size; ++way)
    prospects[way].gain += pill.IsLedToBy(way) ? kPillPull : 0;

  const Mover* prey = nullptr;
  int least = kFar;
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    const int steps = game.ToTarget(state).From(game[chaser.at]);
    if (steps < least &&
        static_cast<float>(steps) < kPreyReach * static_cast<float>(chaser.frightened)) {
      prey = &chaser;
      least = steps;
    }
  }
  for (int way = 0; way < ways.size && prey != nullptr; ++way) {
    if (game.To(game[ways.moves[way]].to).From(game[prey->at]) < least)
      prospects[way].gain += kPreyShare * static_cast<float>(BountyAfter(state.meals));
  }
  return prospects;
}

SafePaths::Prospect SafePaths::Explore(const Game& game, const State& state, Move first) {
  Prospect prospect;
  int depth = 0;
  int trail = 0;  // The longest that it can put off a catch by running to one place.
  int junctions = 0;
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
    ++junctions;
    depth = arrival.ticks;
    trail = std::max(trail, threats_[junction]);
    if (state.HasPowerPill(junction)) {
      refuge = true;
      const float appetite = AppetiteFor(game, state, junction);
      if (arrival.by == first) prospect.gain = appetite;
      if (appetite > 0)
        prospect.gain = std::max(prospect.gain, arrival.gain + Discounted(appetite, depth));
    } else if (depth < kFurthestLook) {
      for (const Move move : game.graph().WaysOn(arrival.by, false)) go(arrival, move);
    }
  }
  const auto room = [&](int d, int t, int j) {
    return kDepthWorth * static_cast<float>(std::min(d, kAmpleDepth)) +
           kTrailWorth * static_cast<float>(std::min(t, kAmpleTrail)) +
           kJunctionWorth *
               static_cast<float>(std::min(j * game.graph().scale(), kAmpleJunctions * 20)) / 20;
  };
  prospect.room =
      std::max(room(depth, trail, junctions), refuge ? kRefugeShare * room(kFar, kFar, kFar) : 0);
  return prospect;
}

}  // namespace keiro::pursuit

#include "server/pursuit/predictor.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "server/grid/random.h"
#include "server/pursuit/threat.h"

namespace keiro::pursuit {
namespace {

constexpr int kNeighbours = 3;
constexpr int kFurthestSeen = 64;  // Whatever is further, or is not there, counts as this far.
constexpr int kEdibleApart = 64;   // How unlike an edible chaser is to a dangerous one.
constexpr int kBackEffect = 2;     // Beside 1 for a change in a distance.
constexpr int kUnsafeEffect = 3;
constexpr float kMostHabit = 500;  // The head start of straight on, if the target always goes so.
constexpr int kChoicesOfAHabit = 50;  // About how many a habit is judged by.
constexpr int kChoicesOfTrust = 20;   // The same for its own reliability.

// The two chasers in play that are nearest to a goal. Null where there is none.
std::array<const Mover*, 2> NearestChasers(const Game& game, const State& state, Spot goal) {
  const Field field = game.To(goal);
  std::array<const Mover*, 2> nearest = {};
  std::array<int, 2> steps = {kFar, kFar};
  for (int i = 0; i < game.chasers(); ++i) {
    const Mover* chaser = &state.chasers[i];
    int distance = chaser->away > 0 ? kFar : field.From(game[chaser->at]);
    for (int rank = 0; rank < 2; ++rank) {
      if (distance >= steps[rank]) continue;
      std::swap(distance, steps[rank]);
      std::swap(chaser, nearest[rank]);
    }
  }
  return nearest;
}

Spot NearestPowerPill(const Game& game, const State& state) {
  Spot nearest = kNone;
  int least = kFar;
  for (uint32_t left = state.power_pills; left != 0; left &= left - 1) {
    const auto stop = static_cast<Spot>(std::countr_zero(left));
    const int steps = game.To(stop).From(game[state.target.at]);
    if (steps < least) std::tie(nearest, least) = std::pair(stop, steps);
  }
  return nearest;
}

}  // namespace

Predictor::Description Predictor::Describe(const Game& game, const State& state) {
  Description description = {game.TargetsWays(state), {}, {}};
  const Ways& ways = description.ways;
  const Step& target = game[ways.at];
  int features = 0;
  int effects = 0;
  const auto add = [&](int value) {
    description.situation[features++] = static_cast<uint8_t>(std::min(value, kFurthestSeen));
  };
  const auto add_effect = [&](auto change) {
    for (int way = 0; way < ways.size; ++way)
      description.effects[way][effects] = static_cast<int8_t>(change(way));
    ++effects;
  };
  // `distance(step)` is to something, from where that step leads.
  const auto add_distance = [&](auto distance) {
    const int now = distance(target);
    add(now);
    add_effect([&](int way) { return std::clamp(distance(game[ways.moves[way]]) - now, -1, 1); });
  };
  const auto add_chaser = [&](const Mover* chaser) {
    add(chaser != nullptr && chaser->frightened > 0 ? kEdibleApart : 0);
    add_distance([&](const Step& step) {
      return chaser == nullptr ? kFar : game.To(step.to).From(game[chaser->at]);
    });
  };

  for (const Mover* chaser : NearestChasers(game, state, target.to)) add_chaser(chaser);

  const Spot power_pill = NearestPowerPill(game, state);
  add_distance([&](const Step& step) {
    return power_pill == kNone ? kFar : game.To(power_pill).From(step);
  });
  const Mover* guard = power_pill == kNone ? nullptr : NearestChasers(game, state, power_pill)[0];
  add(guard == nullptr ? kFar : game.To(power_pill).From(game[guard->at]));
  add_chaser(guard);

  const PillFinder::Nearest pill = pill_finder_.Find(game, state, ways, kFurthestSeen);
  add(pill.steps);
  add_effect([&](int way) { return pill.ways == 0 ? 0 : pill.IsLedToBy(way) ? -1 : 1; });

  int junction = kFar;  // The nearest but the one that it is on.
  for (const Move way : ways) junction = std::min(junction, game[way].left + 1);
  add(junction);
  add_effect([&](int way) { return game[ways.moves[way]].left < junction ? -1 : 1; });

  if (published_) return description;
  add_effect([&](int way) { return ways.moves[way] == target.back ? kBackEffect : 0; });
  for (int way = 0; way < ways.size; ++way) {
    if (MarginOf(game, state, ways.moves[way]) <= 0) description.unsafe |= 1U << way;
  }
  add_effect([&](int way) { return (description.unsafe >> way & 1) * kUnsafeEffect; });
  return description;
}

void Predictor::Observe(const Game& game, const State& state) {
  ++observations_;
  if (last_.has_value()) {
    const int way = last_->ways.IndexOf(state.target.at);
    if (way < last_->ways.size) Learn(game.graph(), *last_, way);
  }
  const Step& step = game[state.target.at];
  last_.reset();
  if ((published_ ? step.straight : step.left) == 0) last_ = Describe(game, state);
}

void Predictor::Learn(const Graph& graph, const Description& before, int way) {
  const bool foreseen = Likeliest(graph, before) == before.ways.moves[way];
  reliability_ += (static_cast<float>(foreseen) - reliability_) / kChoicesOfTrust;
  situations_.resize(std::min(choices_ + 1, history_));
  effects_.resize(situations_.size());
  situations_[choices_ % history_] = before.situation;
  effects_[choices_ % history_] = before.effects[way];
  ++choices_;

  const bool straight_on = graph.Heading(before.ways.moves[way]) == graph.Heading(before.ways.at);
  straightness_ += (static_cast<float>(straight_on) - straightness_) / kChoicesOfAHabit;
  if (before.unsafe == 0 || std::popcount(before.unsafe) == before.ways.size) return;
  dilemmas_ = std::min(dilemmas_ + 1, kChoicesOfAHabit);
  rashness_ += (static_cast<float>(before.unsafe >> way & 1) - rashness_) /
               static_cast<float>(dilemmas_ + 1);
}

Move Predictor::Predict(const Game& game, const State& state) {
  return Likeliest(game.graph(), Describe(game, state));
}

Move Predictor::Likeliest(const Graph& graph, const Description& now) const {
  std::array<std::pair<int, size_t>, kNeighbours> nearest;
  nearest.fill({std::numeric_limits<int>::max(), 0});
  for (size_t i = 0; i < situations_.size(); ++i) {
    int apart = 0;
    for (size_t feature = 0; feature < now.situation.size(); ++feature) {
      const auto difference =
          static_cast<int16_t>(now.situation[feature] - situations_[i][feature]);
      apart += difference * difference;
    }
    if (apart >= nearest.back().first) continue;
    nearest.back() = {apart, i};
    std::ranges::sort(nearest);
  }

  // The move nearest to the mean of theirs is also the one nearest to all three.
  // Of equals it takes the one straight on, or else one that is not back.
  const int habit =
      published_ ? 1 : std::max(1, static_cast<int>(kMostHabit * (2 * straightness_ - 1)));
  Move best = kNone;
  int least = std::numeric_limits<int>::max();
  for (int way = 0; way < now.ways.size; ++way) {
    int apart = 0;
    for (size_t rank = 0; rank < std::min(nearest.size(), situations_.size()); ++rank) {
      for (size_t feature = 0; feature < Effect().size(); ++feature) {
        const int difference = now.effects[way][feature] - effects_[nearest[rank].second][feature];
        apart += difference * difference;
      }
    }
    const Move move = now.ways.moves[way];
    apart = 3 * apart + static_cast<int>(move == graph[now.ways.at].back);
    if (graph.Heading(move) == graph.Heading(now.ways.at)) apart -= habit;
    if (apart < least) std::tie(best, least) = std::pair(move, apart);
  }
  return best;
}

Move Predictor::Recall(const Game& game, const State& state) {
  uint64_t key = Scramble(observations_) ^ state.target.at ^ uint64_t { 1 } * state.score << 16;
  for (int i = 0; i < game.chasers(); ++i) key = Scramble(key) + state.chasers[i].at;
  key = Scramble(key);
  Recalled& recalled = recalled_[key % recalled_.size()];
  if (recalled.key != key) recalled = {key, Predict(game, state)};
  return recalled.move;
}

Move Predictor::PredictAtJunction(const Game& game, State state) {
  const Graph& graph = game.graph();
  // A junction with two ways only splits a corridor.
  for (int lanes = 0; lanes < 4 && graph.HasHeading(state.target.at); ++lanes) {
    const Ways ways = graph.WaysOn(state.target.at, false);
    if (ways.size != 1 || ways.moves[0] == graph[ways.at].back) break;
    const int steps = graph[ways.moves[0]].left + 1;
    state.pills_left -= state.pills.Eat(graph[ways.moves[0]], steps);
    state.target.at = graph.LaneEnd(ways.moves[0]);
    for (int i = 0; i < game.chasers(); ++i) {
      Move& at = state.chasers[i].at;
      if (graph.HasHeading(at)) at = static_cast<Move>(at + std::min<int>(graph[at].left, steps));
    }
  }
  return Predict(game, state);
}

}  // namespace keiro::pursuit

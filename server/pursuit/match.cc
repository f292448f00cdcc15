#include "server/pursuit/match.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/search/interrupt.h"

namespace keiro::pursuit {
namespace {

// The rules of the Ms. Pac-Man vs Ghosts contest, version 6.2.
constexpr int kLives = 3;
constexpr int kExtraLifeScore = 10'000;
constexpr int kSpareLifeScore = 800;
constexpr int kLongestLevel = 4000;
constexpr int kEdibleTicks = 200;
constexpr int kLairTicks = 40;
constexpr int kLairTicksApart = 20;
constexpr int kReversalsIn10000 = 15;
constexpr grid::Cell kLeft = {-1, 0};

constexpr int kHeadStart = 10;    // In a hunt, where there is room for it.
constexpr int kWorkPerTick = 64;  // As search::Interrupt counts it.

}  // namespace

Match::Match(const Setup& setup, std::vector<std::shared_ptr<Venue>> venues)
    : setup_(setup),
      venues_(std::move(venues)),
      random_(~setup.tactics.seed),
      team_(setup.tactics, setup.chasers),
      player_(setup.skill, random_.Bits()) {
  tally_.lives = is_contest() ? kLives : 0;
  BeginLevel();
  team_.Observe(*game_, state_);
}

int Match::Shrunk(int ticks) const {
  // The contest's 0.9 is in single precision, and a little less.
  return static_cast<int>(ticks * std::pow(double{0.9F}, tally_.levels % 6));
}

void Match::BeginLevel() {
  Venue& next = *venues_[tally_.levels % venues_.size()];
  const Graph& graph = next.ground.graph;
  Rules rules = {.chasers = setup_.chasers};
  if (is_contest()) {
    rules.turning_back = false;
    rules.catch_distance = 2;
    rules.frightened_ticks = Shrunk(kEdibleTicks);
    rules.away_ticks = Shrunk(kLairTicks);
  }
  game_.emplace(next.ground, rules, is_contest() ? graph.Find(*next.level.chaser_start) : kNone);
  team_.ChangeGround();
  level_began_ = state_.tick;
  state_.LayPills(graph, next.level.pills, next.level.power_pills);
  is_contest() ? LineUp(0) : Scatter();
}

void Match::LineUp(int ticks_gone) {
  const Graph& graph = game_->graph();
  const Spot start = graph.Find(*venue().level.target_start);
  Move at = start;
  for (const Move exit : graph.Exits(start)) {
    const Move in = graph[exit].back;
    if (in != kNone && graph.Heading(in) == kLeft) at = in;
  }
  state_.target = {at, graph.Onward(at)};
  for (int i = 0; i < setup_.chasers; ++i) {
    const int away = Shrunk(kLairTicks + i * kLairTicksApart) - ticks_gone;
    state_.chasers[i] = {.at = graph.Find(*venue().level.chaser_start),
                         .away = static_cast<int16_t>(away)};
  }
  state_.meals = 0;
}

void Match::Scatter() {
  const auto anywhere = [&] { return static_cast<Spot>(random_.Below(game_->graph().spots())); };
  state_.target = {anywhere()};
  const Field to_target = game_->ToTarget(state_);
  for (int i = 0; i < setup_.chasers; ++i) {
    Spot spot = anywhere();
    for (int tries = 0; tries < 20 && to_target.From((*game_)[spot]) < kHeadStart; ++tries)
      spot = anywhere();
    state_.chasers[i] = {spot};
  }
}

Move Match::Steered(grid::Cell steer) const {
  const Graph& graph = game_->graph();
  for (const grid::Cell heading : {steer, graph.Heading(state_.target.at)}) {
    for (const Move move : game_->TargetsWays(state_)) {
      if (graph.Heading(move) == heading) return move;
    }
  }
  return kNone;
}

void Match::ScoreGuesses(Move move) {
  const Graph& graph = game_->graph();
  const Ways ways = graph.WaysOn(state_.target.at, false);
  if (move == kNone || ways.size < 2 || !graph.HasHeading(ways.at)) return;
  const Move* const straight_on = std::ranges::find_if(
      ways, [&](Move way) { return graph.Heading(way) == graph.Heading(ways.at); });
  const double by_chance = move == graph[ways.at].back ? 0 : 1.0 / ways.size;
  ++tally_.junctions;
  tally_.predicted += static_cast<int>(move == Predict());
  tally_.by_heading +=
      straight_on == ways.end() ? by_chance : static_cast<double>(move == *straight_on);
  tally_.by_chance += by_chance;
}

void Match::Tick(std::optional<grid::Cell> steer) {
  if (over_) return;
  search::Interrupt::Poll(kWorkPerTick);
  // Neither side sees the other's choice.
  const Move move = steer.has_value() ? Steered(*steer) : player_.Choose(*game_, state_);
  ScoreGuesses(move);
  tally_.rollouts += team_.Decide(*game_, state_, setup_.rounds);
  if (steer.has_value()) team_.Press(*game_, state_);
  state_.target.next = move;

  const int pills = state_.pills_left;
  const int meals = move != kNone && state_.HasPowerPill((*game_)[move].to) ? 0 : state_.meals;
  const bool reversal = is_contest() && random_.Below(10'000) < kReversalsIn10000;
  const Outcome outcome = reversal ? game_->AdvanceTurningBack(state_) : game_->Advance(state_, 1);
  eaten_ = state_.pills_left < pills ? (*game_)[move].to : kNone;
  tally_.chasers_eaten += state_.meals - meals;
  Settle(outcome);
  team_.Observe(*game_, state_);
}

void Match::Settle(Outcome outcome) {
  const bool caught = outcome == Outcome::kCaught;
  tally_.catches += static_cast<int>(caught);
  over_ = state_.tick >= setup_.ticks;
  if (!is_contest()) {
    if (caught && !over_) Scatter();
    return;
  }

  tally_.lives -= static_cast<int>(caught);
  if (state_.score >= kExtraLifeScore && !std::exchange(had_extra_life_, true)) ++tally_.lives;
  if (state_.tick == kLongestGame) state_.score += tally_.lives * kSpareLifeScore;
  over_ |= tally_.lives == 0;
  if (over_) return;
  if ((eaten_ != kNone && state_.pills_left == 0) || state_.tick - level_began_ == kLongestLevel) {
    ++tally_.levels;
    eaten_ = kNone;
    BeginLevel();
  } else if (caught) {
    LineUp(1);  // The lair's timers run after the collisions of a tick.
  }
}

}  // namespace keiro::pursuit

#include "server/pursuit/game.h"

namespace keiro::pursuit {

Game::Game(Ground& ground, const Rules& rules, Spot home)
    : ground_(&ground), rules_(rules), home_(home) {
  for (int i = 0; i < rules.chasers; ++i)
    frightened_speeds_[i] = Speed(rules.speeds[i].steps_a_tick() * rules.frightened_share);
}

Outcome Game::Advance(State& state, int most) const {
  return Play(state, most == 1 ? 1 : TicksOfLeap(state, most), false);
}

int Game::TicksOfLeap(const State& state, int most) const {
  if (state.target.next == kNone) return 1;
  const Step& way = (*this)[state.target.next];
  // The tick in which a power pill is eaten is played by itself.
  const int steps = way.left + static_cast<int>(!state.HasPowerPill(way.ahead));
  int ticks = std::min(most, rules_.target_speed.TicksFor(steps));
  for (int i = 0; i < chasers(); ++i) {
    const Mover& chaser = state.chasers[i];
    if (chaser.away > 0) {
      ticks = std::min<int>(ticks, chaser.away);
      continue;
    }
    if (chaser.next == kNone) return 1;
    const Step& step = (*this)[chaser.next];
    const Speed& speed = SpeedOf(state, i);
    ticks = std::min(ticks, speed.TicksFor(step.left + 1));
    if (chaser.frightened > 0) ticks = std::min<int>(ticks, chaser.frightened);
    const bool in_step = step.lane == way.lane && speed.full() && rules_.target_speed.full();
    if (step.lane / 2 == way.lane / 2 && !in_step) {
      const int gap = ToTarget(state).From((*this)[chaser.at]) - rules_.catch_distance;
      ticks = std::min(ticks, (gap + 1) / 2);
    }
  }
  return std::max(ticks, 1);
}

void Game::Walk(Mover& mover, int steps) const {
  if (steps == 0 || mover.next == kNone) return;
  const bool arrives = steps > (*this)[mover.next].left;
  mover.at = static_cast<Move>(mover.next + steps - 1);
  mover.next = arrives ? kNone : static_cast<Move>(mover.at + 1);
}

bool Game::MoveTarget(State& state, int ticks) const {
  const int steps = rules_.target_speed.StepsIn(ticks, state.tick);
  if (steps == 0 || state.target.next == kNone) return false;
  const int eaten = state.pills_left == 0 ? 0 : state.pills.Eat((*this)[state.target.next], steps);
  state.pills_left -= eaten;
  state.score += eaten * kPillScore;
  Walk(state.target, steps);

  const Spot spot = (*this)[state.target.at].to;
  if (!state.HasPowerPill(spot)) return false;
  state.power_pills ^= 1U << spot;
  --state.pills_left;
  state.score += kPowerPillScore;
  state.meals = 0;
  for (int i = 0; i < chasers(); ++i) {
    Mover& chaser = state.chasers[i];
    chaser.frightened = static_cast<int16_t>(chaser.away > 0 ? 0 : rules_.frightened_ticks);
  }
  return true;
}

Outcome Game::Play(State& state, int ticks, bool turn_back) const {
  const bool had_pills = state.pills_left > 0;
  turn_back |= MoveTarget(state, ticks);
  const Field to_target = ToTarget(state);
  bool caught = false;
  for (int i = 0; i < chasers(); ++i) {
    Mover& chaser = state.chasers[i];
    if (chaser.away > 0) {
      chaser.away = static_cast<int16_t>(chaser.away - ticks);
      continue;
    }
    // A frightened chaser keeps time by its timer, as in the contest.
    const int clock = chaser.frightened > 0 ? -chaser.frightened : state.tick;
    int steps = SpeedOf(state, i).StepsIn(ticks, clock);
    if (turn_back && (*this)[chaser.at].back != kNone) {
      chaser.next = (*this)[chaser.at].back;
      steps = 1;
    }
    // Where only the same cell counts, two must not pass through each other.
    if (rules_.catch_distance == 0 && ticks == 1 && to_target.From((*this)[chaser.at]) == 0)
      steps = 0;
    Walk(chaser, steps);

    if (to_target.From((*this)[chaser.at]) <= rules_.catch_distance && !caught) {
      caught = chaser.frightened == 0;
      if (!caught) {
        state.score += BountyAfter(state.meals++);
        chaser = {.at = home_ == kNone ? (*this)[chaser.at].to : home_,
                  .away = static_cast<int16_t>(rules_.away_ticks - 1)};
      }
    }
    chaser.frightened = static_cast<int16_t>(std::max(chaser.frightened - ticks, 0));
  }
  state.tick += ticks;
  if (caught) return Outcome::kCaught;
  return had_pills && state.pills_left == 0 ? Outcome::kCleared : Outcome::kGoesOn;
}

}  // namespace keiro::pursuit

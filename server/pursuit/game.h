#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "server/pursuit/ground.h"
#include "server/pursuit/state.h"

namespace keiro::pursuit {

// At most one step a tick.
class Speed {
 public:
  Speed() = default;
  explicit Speed(double steps_a_tick)
      : rate_(std::max<uint32_t>(1, static_cast<uint32_t>(std::lround(steps_a_tick * kOne)))),
        period_(static_cast<int>(kOne * kFine / rate_)) {}

  double steps_a_tick() const { return static_cast<double>(rate_) / kOne; }
  bool full() const { return rate_ == kOne; }
  // The steps that fall in `ticks` ticks, the first of which is numbered `clock`.
  int StepsIn(int ticks, int clock) const {
    return static_cast<int>((static_cast<uint32_t>(clock) * rate_ % kOne + ticks * rate_) / kOne);
  }
  // So many ticks, at least `steps`, that no more steps than that fall in them.
  int TicksFor(int steps) const { return static_cast<int>(uint64_t{1} * steps * period_ / kFine); }

 private:
  static constexpr uint32_t kOne = 4096;
  static constexpr uint32_t kFine = 16;

  uint32_t rate_ = kOne;
  int period_ = kFine;
};

// The API's PursuitRules say what each means.
struct Rules {
  int chasers = 4;
  std::array<Speed, kMostChasers> speeds = {};
  Speed target_speed = {};
  bool turning_back = true;
  int catch_distance = 1;
  int frightened_ticks = 200;
  double frightened_share = 0.5;
  int away_ticks = 40;
};

inline constexpr int kPillScore = 10;
inline constexpr int kPowerPillScore = 50;
// What the target gets for a chaser, after `meals` others on the same power pill.
constexpr int BountyAfter(int meals) { return 200 << std::min(meals, 3); }

enum class Outcome { kGoesOn, kCaught, kCleared };

// Some rules on some ground: how a state goes on, in the arena and in rollouts alike. It owns
// neither, and holds no state.
class Game {
 public:
  // An eaten chaser comes back at `home`, or if that is kNone, where it was.
  Game(Ground& ground, const Rules& rules, Spot home);

  const Rules& rules() const { return rules_; }
  int chasers() const { return rules_.chasers; }
  const Graph& graph() const { return ground_->graph; }
  const Beacons& beacons() const { return ground_->beacons; }
  const Step& operator[](Move move) const { return graph()[move]; }
  Field To(Spot goal) const { return ground_->distances.To(goal); }
  Field ToTarget(const State& state) const { return To((*this)[state.target.at].to); }

  Ways WaysOf(const Mover& chaser) const { return graph().WaysOn(chaser.at, rules_.turning_back); }
  Ways TargetsWays(const State& state) const { return graph().WaysOn(state.target.at, true); }
  const Speed& SpeedOf(const State& state, int chaser) const {
    return state.chasers[chaser].frightened > 0 ? frightened_speeds_[chaser]
                                                : rules_.speeds[chaser];
  }

  // Plays from 1 to `most` ticks, in which everyone makes his `next` move and goes on along its
  // lane. It stops when anyone reaches the end of his, or a timer runs out.
  //
  // Within lanes a distance has no low point but where two meet head-on, and it stops for that too.
  // So a leap ends as single ticks would, except that it may notice a meeting at a junction late by
  // up to the catch distance.
  Outcome Advance(State& state, int most) const;
  // One tick in which every chaser that has a heading turns back, in place of its move.
  Outcome AdvanceTurningBack(State& state) const { return Play(state, 1, true); }

 private:
  int TicksOfLeap(const State& state, int most) const;
  Outcome Play(State& state, int ticks, bool turn_back) const;
  // Returns whether it ate a power pill.
  bool MoveTarget(State& state, int ticks) const;
  void Walk(Mover& mover, int steps) const;

  Ground* ground_;
  Rules rules_;
  Spot home_;
  std::array<Speed, kMostChasers> frightened_speeds_;
};

}  // namespace keiro::pursuit

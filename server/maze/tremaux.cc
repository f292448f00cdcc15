// Kabe's strategies, which all go to a least-visited neighbour.

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include "server/grid/random.h"
#include "server/maze/tactics.h"

namespace keiro::maze {
namespace {

// Of `ways`, those that are preferred, if any are.
Ways Preferring(Ways ways, Ways preferred) {
  return (ways & preferred) != 0 ? ways & preferred : ways;
}

class Tremaux final : public Tactics {
 public:
  Tremaux(const Chart& chart, Strategy strategy, uint64_t seed)
      : chart_(chart), strategy_(strategy), random_(seed) {}

  void BeginTrip(Spot /*start*/, Spot exit) override {
    exit_ = exit;
    if (exit != kNowhere) strategy_ = Strategy::kPlain;
    Reconsider();
  }

  void Reconsider() override {
    came_by_ = 0;
    is_stale_ = true;
  }

  std::optional<Direction> Choose(Spot here) override {
    notes_.resize(chart_.size());
    if (std::exchange(is_stale_, false)) Review();
    if (here == exit_ || !HasHope(here)) return std::nullopt;
    Visit(here);
    const Ways unentered = chart_.DoorsTo(here, [&](Spot next) { return !chart_.IsEntered(next); });
    Direction step = kEast;
    if (unentered == 0 && StepsToExit(here) != kUnknownDistance) {
      step = Any(
          chart_.DoorsTo(here, [&](Spot next) { return StepsToExit(next) < StepsToExit(here); }));
    } else if (strategy_ == Strategy::kDownFirst || strategy_ == Strategy::kUpFirst) {
      step = ByLeftHand(here, strategy_ == Strategy::kDownFirst ? kDown : kUp);
    } else {
      // Back in a room, it has walked a loop, and leaves by another door if one is as good.
      step = Any(Preferring(LeastVisited(here, chart_.doors(here)), ~notes_[here].left_by));
    }
    notes_[here].left_by = static_cast<uint8_t>(Way(step));
    came_by_ = Way(Opposite(step));
    if (step < kUp) heading_ = step;
    return step;
  }

 private:
  static constexpr uint32_t kDeadEnd = std::numeric_limits<uint32_t>::max();

  struct Note {
    uint32_t visits = 0;
    uint8_t left_by = 0;
  };

  // Brings what it has worked out up to the chart.
  void Review() {
    for (Spot spot = 0; spot < chart_.size(); ++spot) {
      uint32_t& visits = notes_[spot].visits;
      visits = !chart_.IsEntered(spot) ? 0 : visits == kDeadEnd ? 1 : visits;
    }
    to_exit_.clear();
    if (exit_ != kNowhere) chart_.Measure(exit_, to_exit_);
    next_look_ = 0;
  }

  // Counting visits never shows that there is no way, so it looks at its chart now and then.
  bool HasHope(Spot here) {
    if (chart_.doors(here) == 0) return false;
    if (next_look_-- > 0) return true;
    chart_.Measure(here, from_here_);
    for (Spot spot = 0; spot < chart_.size(); ++spot) {
      if (from_here_[spot] == kUnknownDistance || (chart_.IsEntered(spot) && spot != exit_))
        continue;
      next_look_ = 4 * std::ssize(from_here_);
      return true;
    }
    next_look_ = 0;
    return false;
  }

  void Visit(Spot here) {
    uint32_t& visits = notes_[here].visits;
    if (visits == kDeadEnd) return;
    if (strategy_ == Strategy::kFreedom) {
      const int ways = std::popcount(
          chart_.DoorsTo(here, [&](Spot next) { return notes_[next].visits != kDeadEnd; }));
      visits = ways <= 1 ? kDeadEnd : visits + 1 + kDirections - ways;
    } else if (strategy_ != Strategy::kForgetful || random_.Below(5) != 0) {
      ++visits;
    }
  }

  uint32_t StepsToExit(Spot spot) const {
    return spot < to_exit_.size() ? to_exit_[spot] : kUnknownDistance;
  }

  Ways LeastVisited(Spot here, Ways ways) const {
    uint32_t least = kDeadEnd;
    Ways best = 0;
    ForEachWay(ways, [&](Direction door) {
      const uint32_t visits = notes_[chart_.Beyond(here, door)].visits;
      best = visits < least ? Way(door) : visits == least ? best | Way(door) : best;
      least = std::min(least, visits);
    });
    return best;
  }

  // Climbing does not turn the explorer.
  Direction ByLeftHand(Spot here, Direction first) const {
    constexpr std::array<Direction, 4> kLeftOf = {kNorth, kSouth, kEast, kWest};
    const Ways ways = LeastVisited(here, Preferring(chart_.doors(here), ~came_by_));
    const Direction left = kLeftOf[heading_];
    for (const Direction step : {first, left, heading_, Opposite(left), Opposite(heading_)}) {
      if ((ways & Way(step)) != 0) return step;
    }
    return Opposite(first);
  }

  Direction Any(Ways ways) { return static_cast<Direction>(random_.BitOf(ways)); }

  const Chart& chart_;
  Strategy strategy_;
  Random random_;
  std::vector<Note> notes_;  // By spot.
  Spot exit_ = kNowhere;
  Distances to_exit_;  // As this trip began.
  Distances from_here_;
  bool is_stale_ = true;
  int64_t next_look_ = 0;
  Ways came_by_ = 0;
  Direction heading_ = kEast;
};

}  // namespace

std::unique_ptr<Tactics> MakeTremaux(const Chart& chart, Strategy strategy, uint64_t seed) {
  return std::make_unique<Tremaux>(chart, strategy, seed);
}

}  // namespace keiro::maze

// A game at one moment: small, and copied for every rollout.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "server/pursuit/graph.h"

namespace keiro::pursuit {

inline constexpr int kMostChasers = 16;

struct Mover {
  Move at = 0;
  Move next = kNone;       // Until it is chosen, he stands still.
  int16_t frightened = 0;  // The ticks that are left of it.
  int16_t away = 0;        // The same. He then comes back at `at`.

  friend bool operator==(const Mover&, const Mover&) = default;
};

// The spots that hold a pill, one bit each.
class Pills {
 public:
  Pills() = default;
  explicit Pills(int spots) : words_(spots / 64 + 2) {}

  bool Has(Spot spot) const { return (words_[spot / 64] >> spot % 64 & 1) != 0; }
  void Add(Spot spot) { words_[spot / 64] |= uint64_t{1} << spot % 64; }
  void Remove(Spot spot) { Remove(spot, 1); }

  // How many lie on the rest of a lane, from where `step` leads to its end.
  int CountAlong(const Step& step) const {
    return static_cast<int>(Has(step.ahead)) +
           std::popcount(Run(First(step, step.left), step.left));
  }

  // Removes those that `steps` steps along a lane pass, of which `step` is the first, and counts
  // them.
  int Eat(const Step& step, int steps) {
    if (steps <= step.left) return Remove(First(step, steps), steps);
    return Remove(First(step, step.left), step.left) + Remove(step.ahead, 1);
  }

  friend bool operator==(const Pills&, const Pills&) = default;

 private:
  static unsigned First(const Step& step, int count) {
    return step.along > 0 ? step.to : step.to + 1 - count;
  }
  uint64_t Run(unsigned first, int count) const {
    const uint64_t low = words_[first / 64] >> first % 64;
    const uint64_t high = words_[first / 64 + 1] << 1 << (63 - first % 64);
    return (low | high) & ((uint64_t{1} << count) - 1);
  }
  int Remove(unsigned first, int count) {
    const uint64_t run = Run(first, count);
    words_[first / 64] ^= run << first % 64;
    words_[first / 64 + 1] ^= run >> 1 >> (63 - first % 64);
    return std::popcount(run);
  }

  std::vector<uint64_t> words_;
};

struct State {
  // Replaces its pills. The graph's stops must include the power pills that are in its patch. A
  // cell holds one pill at most, and a power pill comes first.
  void LayPills(const Graph& graph, std::span<const grid::Cell> plain,
                std::span<const grid::Cell> power);
  bool HasPowerPill(Spot spot) const { return spot < 32 && (power_pills >> spot & 1) != 0; }

  friend bool operator==(const State&, const State&) = default;

  Mover target;
  std::array<Mover, kMostChasers> chasers;
  int tick = 0;
  int score = 0;
  int meals = 0;             // The chasers that were eaten since the last power pill.
  int pills_left = 0;        // Of both kinds, with those outside the patch.
  uint32_t power_pills = 0;  // One bit for each stop of the graph.
  Pills pills;
};

}  // namespace keiro::pursuit

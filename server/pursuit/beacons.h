#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "server/pursuit/distances.h"
#include "server/pursuit/graph.h"

namespace keiro::pursuit {

inline constexpr int kBeacons = 64;

// When someone can reach each beacon, in steps. It fills one cache line, and the compiler turns
// each loop over it into a few vector instructions.
struct alignas(64) Arrivals {
  static constexpr uint8_t kLatest = 180;  // Whatever is further counts as this,
  static constexpr int kMostDelay = 60;    // so that a delay and a margin can be added in 8 bits.

  static Arrivals Never() {
    Arrivals never;
    never.steps.fill(kLatest);
    return never;
  }

  // Takes in those of someone who sets out `delay` steps late.
  void Add(const Arrivals& other, int delay) {
    if (delay > kMostDelay) return;
    for (int i = 0; i < kBeacons; ++i)
      steps[i] = std::min(steps[i], static_cast<uint8_t>(other.steps[i] + delay));
  }

  // The size of the territory of one who sets out `delay` late: by how much he is at each beacon
  // before `rivals`, up to `enough`, added up. Both together may be at most 75.
  int LeadOver(const Arrivals& rivals, int delay, int enough) const {
    int lead = 0;
    for (int i = 0; i < kBeacons; ++i) {
      const auto own = static_cast<uint8_t>(steps[i] + delay);
      const auto ample = static_cast<uint8_t>(own + enough);
      const uint8_t theirs = std::min(std::max(rivals.steps[i], own), ample);
      lead += std::abs(theirs - own);
    }
    return lead;
  }

  std::array<uint8_t, kBeacons> steps;
};

// Up to 64 junctions, spread evenly over a graph, by which territory is measured in nanoseconds.
// The first are its stops. Immutable.
class Beacons {
 public:
  Beacons(const Graph& graph, Distances& distances, bool turning_back);

  const Arrivals& From(Spot spot) const { return from_spots_[spot]; }
  // From the end of a lane, for a chaser that may not turn back.
  const Arrivals& After(uint16_t lane) const { return after_lanes_[lane]; }

 private:
  std::vector<Arrivals> from_spots_;
  std::vector<Arrivals> after_lanes_;
};

}  // namespace keiro::pursuit

#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "server/maze/chart.h"

namespace keiro::maze {

enum class Strategy { kFreedom, kPlain, kForgetful, kDownFirst, kUpFirst, kScout, kHoming };

// How an explorer chooses its steps, from its chart alone.
class Tactics {
 public:
  virtual ~Tactics() = default;

  // A trip begins at `start`. `exit` is where the last one ended, or kNowhere before the first.
  virtual void BeginTrip(Spot start, Spot exit) = 0;
  // The maze has changed, or the unit is not where its last step led.
  virtual void Reconsider() = 0;
  // The step from a room that has just been entered. None at the exit if the trip is over, and
  // elsewhere if the chart shows no way on.
  virtual std::optional<Direction> Choose(Spot here) = 0;
};

// One of Kabe's five. The chart must outlive it.
std::unique_ptr<Tactics> MakeTremaux(const Chart& chart, Strategy strategy, uint64_t seed);
// Keiro's own, which may be told where the exit is.
std::unique_ptr<Tactics> MakeScout(const Chart& chart, std::optional<Voxel> exit, uint64_t seed);

}  // namespace keiro::maze

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/maze/explorer.h"
#include "server/maze/labyrinth.h"

namespace keiro::maze {

inline constexpr size_t kStepsPerLeg = 65'536;

// A part of a walk, within one trip.
struct Leg {
  int trip;  // From 1.
  std::span<const Direction> steps;
  Exploration exploration;
};

// Walks an explorer through a maze until its route has converged, it finds that there is none, or
// it has taken `most_steps`. `report` is given each leg, and may return false to stop.
absl::Status Explore(const Labyrinth& labyrinth, Strategy strategy, uint64_t seed,
                     int64_t most_steps, absl::FunctionRef<bool(const Leg&)> report);

}  // namespace keiro::maze

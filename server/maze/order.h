// Finding a maze that fits a design.

#pragma once

#include <chrono>
#include <cstdint>

#include "absl/status/statusor.h"
#include "server/grid/map.h"
#include "server/maze/design.h"
#include "server/maze/generator.h"

namespace keiro::maze {

inline constexpr int kMaxOrderedSide = 1001;

struct Budget {
  int64_t tries;  // Mazes to measure.
  std::chrono::steady_clock::duration time;
};

struct Order {
  Rooms rooms;
  Features features;
  int64_t tries = 0;  // How many mazes had been measured by then.
};

// Fails unless the recipe makes a perfect maze of one floor, which has all the features.
absl::Status CheckMeasurable(const Recipe& recipe);

// Changes the recipe's maze, one swap of a wall and a door at a time, until it fits. If the budget
// ends first, it gives the nearest: the one whose misses add up to the least, each counted in how
// much its feature varies among the generator's mazes.
absl::StatusOr<Order> OrderMaze(const Recipe& recipe, const Design& design, Budget budget);

// Whether `map`, as it was created, is a maze of the recipe's size that fits. If it is not, no
// order that is met can give it. This fails where OrderMaze would before it searched.
absl::StatusOr<bool> MeetsOrder(const grid::Map& map, const Recipe& recipe, const Design& design);

}  // namespace keiro::maze

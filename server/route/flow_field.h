#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/shape.h"
#include "server/route/expanse.h"

namespace keiro::route {

// For every position that has a way to some goals, the first move of a shortest one.
struct FlowField {
  // Beside these, a step is a move as search::MoveOf numbers them, and at a goal it is kNoMove.
  static constexpr uint8_t kLeap = 254;
  static constexpr uint8_t kNoWay = 255;

  // A move that is not to a neighbour.
  struct Leap {
    size_t index = 0;  // Of `from` in `steps`.
    grid::Voxel from;
    grid::Voxel to = {};
    std::string link = {};  // Empty for a climb or a drop.
  };

  // Reads the field off a backward expanse. Fails if it is interrupted.
  static absl::StatusOr<FlowField> Of(Expanse& expanse, const grid::Ways& ways, bool with_costs);

  size_t bytes() const {
    return steps.size() + costs.size() * sizeof(float) + leaps.size() * sizeof(Leap);
  }

  std::optional<grid::Box> area;  // The hull of those positions.
  std::vector<uint8_t> steps;     // By cell of the area, in the order of the map.
  std::vector<float> costs;       // The same, as users count them, or -1. Empty unless asked for.
  std::vector<Leap> leaps;        // In the same order.
};

}  // namespace keiro::route

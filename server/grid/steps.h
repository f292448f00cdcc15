// Single steps between neighbouring cells: their directions, their lengths, and which are legal.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "server/grid/cell.h"

namespace keiro::grid {

// Costs are integers, so that ties are exact.
using Cost = int64_t;

// More than any path costs, and so little that two costs up to it can be added.
inline constexpr Cost kEndless = std::numeric_limits<Cost>::max() / 2;

// The lengths 1, root 2 and root 3. Their ratios are right to within 4e-7.
inline constexpr Cost kStraight = 12368;
inline constexpr Cost kDiagonal = 17491;
inline constexpr Cost kSpaceDiagonal = 21422;

// The eight steps, clockwise from east, so that odd directions are diagonal.
inline constexpr std::array<Cell, 8> kSteps = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr Cost StepLength(int direction) { return direction % 2 == 0 ? kStraight : kDiagonal; }

// The direction that leads along `offset`, or 8 if that is empty.
inline int DirectionOf(Cell offset) {
  static constexpr std::array<uint8_t, 9> kByStep = {5, 6, 7, 4, 8, 0, 3, 2, 1};
  const Cell step = UnitStep(offset);
  return kByStep[4 + 3 * step.y + step.x];
}

// A set of directions: bit `d` stands for `kSteps[d]`.
using Directions = unsigned;
inline constexpr Directions kStraightDirections = 0b0101'0101;

// The set that holds `direction` alone, which may be any number of turns round the compass.
constexpr Directions Only(int direction) { return 1U << (direction & 7); }

// Which steps a unit takes. Under every rule a step can be taken back, and opening a cell never
// makes a step illegal.
enum class StepRule {
  kStraightOnly,   // 4 or 6 moves.
  kBothSidesOpen,  // 8 or 26, and a diagonal needs both cells beside it open.
  kOneSideOpen,
  kAnySides,
};

constexpr bool CutsCorners(StepRule rule) {
  return rule == StepRule::kOneSideOpen || rule == StepRule::kAnySides;
}

// The legal steps from an open cell whose open neighbours are `open`.
constexpr Directions LegalSteps(StepRule rule, Directions open) {
  const Directions straight = open & kStraightDirections;
  const Directions one_side = straight << 1;
  const Directions other_side = straight >> 1 | straight << 7;
  switch (rule) {
    case StepRule::kStraightOnly:
      return straight;
    case StepRule::kBothSidesOpen:
      return open & (straight | (one_side & other_side));
    case StepRule::kOneSideOpen:
      return open & (straight | one_side | other_side);
    case StepRule::kAnySides:
      break;
  }
  return open;
}

// The length of the shortest way across `offset` where nothing is blocked.
inline Cost FreeLength(StepRule rule, Cell offset) {
  const int dx = std::abs(offset.x);
  const int dy = std::abs(offset.y);
  const Cost shortcut = rule == StepRule::kStraightOnly ? 0 : 2 * kStraight - kDiagonal;
  return kStraight * (dx + dy) - shortcut * std::min(dx, dy);
}

// Where that way bends, if it goes diagonally first, or with 4 moves horizontally first.
inline Cell Bend(StepRule rule, Cell offset) {
  if (rule == StepRule::kStraightOnly) return {offset.x, 0};
  return UnitStep(offset) * std::min(std::abs(offset.x), std::abs(offset.y));
}

}  // namespace keiro::grid

// Which of the many equally short paths a jump search follows: those that go diagonally as early as
// they can, or with 4 moves horizontally.
#pragma once

#include <array>
#include <cstdint>

#include "server/grid/steps.h"

namespace keiro::search {

// The turns that only a wall makes worth taking, for a path that came to a cell along `arrival`.
constexpr grid::Directions ForcedTurns(grid::StepRule rule, int arrival, grid::Directions open) {
  const auto blocked = [&](int turn) { return (open & grid::Only(arrival + turn)) == 0; };
  const bool diagonal = arrival % 2 == 1;
  grid::Directions turns = 0;
  for (const int side : {-1, 1}) {
    if (!CutsCorners(rule)) {
      if (!diagonal && blocked(3 * side) && !blocked(2 * side)) {
        turns |= grid::Only(arrival + side) | grid::Only(arrival + 2 * side);
      }
    } else if (blocked((diagonal ? 3 : 2) * side)) {
      turns |= grid::Only(arrival + (diagonal ? 2 : 1) * side);
    }
  }
  return turns & LegalSteps(rule, open);
}

// The directions along which lines branch off at every cell, and how far those lines turn.
constexpr grid::Directions SweepDirections(grid::StepRule rule) {
  return rule == grid::StepRule::kStraightOnly ? grid::Only(0) | grid::Only(4)
                                               : grid::kStraightDirections << 1;
}
constexpr int BranchAngle(grid::StepRule rule) {
  return rule == grid::StepRule::kStraightOnly ? 2 : 1;
}

// The directions in which a path that came along `arrival` goes on where no wall is near.
constexpr grid::Directions NaturalWays(grid::StepRule rule, int arrival) {
  const grid::Directions on = grid::Only(arrival);
  if ((on & SweepDirections(rule)) == 0) return on;
  return on | grid::Only(arrival - BranchAngle(rule)) | grid::Only(arrival + BranchAngle(rule));
}

// The arrival at the start of a path, from which it may leave in any direction.
inline constexpr int kNoArrival = 8;

// The directions worth leaving a cell in. It is a *jump point* if any of them is not natural.
constexpr grid::Directions Departures(grid::StepRule rule, int arrival, grid::Directions open) {
  if (arrival == kNoArrival) return LegalSteps(rule, open);
  return (NaturalWays(rule, arrival) & LegalSteps(rule, open)) | ForcedTurns(rule, arrival, open);
}

// The same by arrival and open neighbours.
using DepartureTable = std::array<std::array<uint8_t, 256>, kNoArrival + 1>;
constexpr DepartureTable TabulateDepartures(grid::StepRule rule) {
  DepartureTable table = {};
  for (int arrival = 0; arrival <= kNoArrival; ++arrival) {
    for (grid::Directions open = 0; open < 256; ++open) {
      table[arrival][open] = static_cast<uint8_t>(Departures(rule, arrival, open));
    }
  }
  return table;
}

inline constexpr std::array kDepartureTables = {TabulateDepartures(grid::StepRule::kStraightOnly),
                                                TabulateDepartures(grid::StepRule::kBothSidesOpen),
                                                TabulateDepartures(grid::StepRule::kOneSideOpen),
                                                TabulateDepartures(grid::StepRule::kAnySides)};

constexpr const DepartureTable& DeparturesOf(grid::StepRule rule) {
  return kDepartureTables[static_cast<int>(rule)];
}

}  // namespace keiro::search

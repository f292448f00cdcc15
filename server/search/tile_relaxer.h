// The inner step of a tile search, in vector instructions.

#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "server/grid/link_graph.h"
#include "server/grid/rules.h"

namespace keiro::search {

// One 8x8 square of a search. Each cell holds the *fuel* that is left on getting there: a budget
// less the cost. So a cell that has not been reached holds 0, and no path past the budget is kept.
template <typename Fuel>
struct TileWork {
  Fuel* fuel;                 // Of its first cell.
  const grid::Grade* grades;  // The same. Null where the weights are uniform.
  int pitch;                  // Between the rows of both.
  uint64_t open;
  const grid::Rules& rules;
  grid::Flow flow;
};

struct TileGains {
  uint64_t cells = 0;
  // The most fuel among those on each side, clockwise from the east, or 0.
  std::array<int64_t, 4> sides = {};
};

// By the open cells of a row: 0 for each of those, and for the rest a price that no fuel pays.
template <typename Fuel>
alignas(64) inline constexpr auto kShutRows = [] {
  std::array<std::array<Fuel, 8>, 256> rows = {};
  for (int open = 0; open < 256; ++open) {
    for (int x = 0; x < 8; ++x)
      rows[open][x] = (open >> x & 1) != 0 ? 0 : std::numeric_limits<Fuel>::max();
  }
  return rows;
}();

// In a map of steps: a cell that has fuel, though no step brought it, and one that has none.
inline constexpr uint8_t kNoStep = 254;
inline constexpr uint8_t kUnreached = 255;

// 32 bits of fuel need weights that are small().
template <typename Fuel>
struct TileRelaxer {
  // Follows every step within the square until none leaves more fuel.
  TileGains (*relax)(const TileWork<Fuel>& work);
  // Lowers each cell of `steps`, which is laid out as the fuel is, to the MoveOf a step within the
  // square that leads back to where its fuel came from, or else to kNoStep if it has any.
  void (*trace)(const TileWork<Fuel>& work, uint8_t* steps);
};

// The functions that suit this processor best.
struct TileRelaxers {
  static TileRelaxers Best();

  TileRelaxer<int32_t> narrow;
  TileRelaxer<int64_t> wide;
};

}  // namespace keiro::search

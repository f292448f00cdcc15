// Games drawn in tests.

#pragma once

#include <string>
#include <vector>

#include "server/pursuit/game.h"
#include "tests/server/support/scene.h"

namespace keiro::pursuit {

inline grid::Profile FourMoves() { return test::ProfileOf(grid::StepRule::kStraightOnly); }

// The cells of `rows` that hold any of `symbols`, row after row.
inline std::vector<grid::Cell> CellsWith(const test::Drawing& rows, const std::string& symbols) {
  std::vector<grid::Cell> cells;
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      if (symbols.find(rows[y][x]) != std::string::npos) cells.push_back({x, y});
    }
  }
  return cells;
}

// A game and its state. `#` is a wall, `.` a pill, `o` a power pill, `T` the target and `c` a
// chaser.
struct Pitch {
  Pitch(const test::Drawing& rows, Rules rules)
      : ground(PatchOf(rows, rules), CellsWith(rows, "o"), rules.turning_back),
        game(ground, Counted(rows, rules), kNone) {
    state.LayPills(ground.graph, CellsWith(rows, "."), CellsWith(rows, "o"));
    state.target = {ground.graph.Find(CellsWith(rows, "T")[0])};
    for (int i = 0; i < game.chasers(); ++i)
      state.chasers[i] = {ground.graph.Find(CellsWith(rows, "c")[i])};
  }

  static Patch PatchOf(test::Drawing rows, const Rules& rules) {
    const grid::Cell centre = CellsWith(rows, "T")[0];
    for (const grid::Cell cell : CellsWith(rows, " oTc")) rows[cell.y][cell.x] = '.';
    return Patch::Around({test::MapOf(rows, FourMoves()), FourMoves()}, centre, rules.turning_back);
  }
  static Rules Counted(const test::Drawing& rows, Rules rules) {
    rules.chasers = static_cast<int>(CellsWith(rows, "c").size());
    return rules;
  }

  grid::Cell CellOf(const Mover& mover) const { return ground.graph.CellOf(game[mover.at].to); }
  Move MoveBy(const Mover& mover, grid::Cell step) const {
    return ground.graph.Between(game[mover.at].to, ground.graph.Find(CellOf(mover) + step));
  }

  Ground ground;
  Game game;
  State state;
};

inline constexpr grid::Cell kEast = {1, 0};
inline constexpr grid::Cell kWest = {-1, 0};
inline constexpr grid::Cell kNorth = {0, -1};
inline constexpr grid::Cell kSouth = {0, 1};

}  // namespace keiro::pursuit

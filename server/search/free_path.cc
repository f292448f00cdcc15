#include "server/search/free_path.h"

#include <algorithm>
#include <cstddef>

#include "server/search/waypoints.h"

namespace keiro::search {
namespace {

using grid::Cell;

// The steps of one kind that are still to be taken.
struct Steps {
  Cell step;
  int count;
};

Steps StepsAlong(Cell line) { return {UnitStep(line), StepCount(line)}; }

// Sets out from `from` with `now`. On success it has pushed the turns after it, the last first.
bool SetOut(const grid::Board& board, Cell from, Steps now, Steps then, int& turns,
            std::vector<Cell>& found) {
  const int run = board.Run(from, now.step, now.count);
  if (then.count == 0) return run == now.count;
  for (int steps = run; steps > 0 && turns-- > 0; --steps) {
    const Cell turn = from + now.step * steps;
    if (!board.CanStep(board.layout().NodeOf(turn), DirectionOf(then.step))) continue;
    if (SetOut(board, turn, then, {now.step, now.count - steps}, turns, found)) {
      found.push_back(turn);
      return true;
    }
  }
  return false;
}

}  // namespace

bool TryFreePath(const grid::Board& board, std::vector<Cell>& waypoints, Cell goal, int turns) {
  const Cell start = waypoints.back();
  const Cell bend = Bend(board.rule(), goal - start);
  const Steps first = StepsAlong(bend);
  const Steps second = StepsAlong(goal - start - bend);
  const size_t size = waypoints.size();
  int other_turns = turns;
  if (!SetOut(board, start, first, second, turns, waypoints) &&
      !SetOut(board, start, second, first, other_turns, waypoints)) {
    return false;
  }
  std::reverse(waypoints.begin() + static_cast<ptrdiff_t>(size), waypoints.end());
  if (goal != start) waypoints.push_back(goal);
  Straighten(waypoints, size - 1);
  return true;
}

}  // namespace keiro::search

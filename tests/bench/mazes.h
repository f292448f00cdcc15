// The tables of docs/mazes.md.
#pragma once

namespace keiro::bench {

void MeasureMazeScaling(int rounds);
void RaceOrderingAgainstDrawing();

}  // namespace keiro::bench

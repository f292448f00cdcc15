// The tables of docs/maze-experiments.md.
#pragma once

namespace keiro::bench {

void MeasureMazeScaling(int rounds);
void RaceOrderingAgainstDrawing();

}  // namespace keiro::bench

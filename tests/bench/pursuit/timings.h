// The tables of speed in docs/pursuit-experiments.md. Scores come from `keiro pursuit play`.
#pragma once

namespace keiro::bench {

// Each load on the server lasts `seconds`.
void MeasurePursuits(int seconds);

}  // namespace keiro::bench

// The tables of speed in docs/pursuit.md. Those of scores come from `keiro pursuit play`.
#pragma once

namespace keiro::bench {

// Each load on the server lasts `seconds`.
void MeasurePursuits(int seconds);

}  // namespace keiro::bench

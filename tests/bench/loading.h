#pragma once

namespace keiro::bench {

// Times `keiro map load` of a square text map beside the three things that it cannot do without.
void MeasureLoading(int side, int rounds);

}  // namespace keiro::bench

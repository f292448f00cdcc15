#pragma once

namespace keiro::bench {

// Offers a real server several times the load that it can serve, for `seconds` at each rate. Then
// times small queries beside huge calls, and beside the indexing of a 5001x5001 map.
void MeasureOverload(int seconds);

}  // namespace keiro::bench

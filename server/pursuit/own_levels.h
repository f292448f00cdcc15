#pragma once

#include <vector>

#include "server/pursuit/venue.h"

namespace keiro::pursuit {

// Keiro's four mazes for the contest, or its map of rooms for a hunt.
std::vector<Level> OwnLevels(GameKind kind);

}  // namespace keiro::pursuit

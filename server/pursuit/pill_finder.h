#pragma once

#include <cstdint>
#include <vector>

#include "server/pursuit/game.h"

namespace keiro::pursuit {

// Finds the pills nearest to the target. It holds only scratch memory. Not thread-safe.
class PillFinder {
 public:
  struct Nearest {
    bool IsLedToBy(int way) const { return (ways >> way & 1) != 0; }

    int steps = 0;
    uint32_t ways = 0;  // One bit for each of the target's ways that leads to one.
  };

  // If there is none within `most` steps, it gives that many and no way.
  Nearest Find(const Game& game, const State& state, const Ways& ways, int most);

 private:
  std::vector<Spot> reached_;
  std::vector<Nearest> paths_;  // By spot. Only those that were reached have `ways`.
};

}  // namespace keiro::pursuit

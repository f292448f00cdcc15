#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "server/world/clock.h"
#include "server/world/version.h"

namespace keiro::world {

// A few versions of a map, each for a minute. Versions share nearly all of their memory. Not
// thread-safe.
class RecentVersions {
 public:
  static constexpr size_t kMostKept = 64;

  // If there is no room, it takes the place of the one that has been kept longest.
  void Keep(Version version, Clock::time_point now);
  std::optional<Version> Find(uint64_t number) const;
  void Forget(uint64_t number);
  void DropExpired(Clock::time_point now);

 private:
  struct Kept {
    Version version;
    Clock::time_point until;
  };

  std::deque<Kept> kept_;  // The oldest first.
};

}  // namespace keiro::world

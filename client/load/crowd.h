#pragma once

#include <cstddef>
#include <vector>

#include "client/load/answer.h"
#include "client/load/trips.h"

namespace keiro::load {

// The units of one group of sessions, moved as a game would move them. Not thread-safe.
class Crowd {
 public:
  // `group` is empty, and `size` is at least 1. `trips` must outlive this.
  Crowd(SessionGroup group, size_t size, const Trips& trips);

  // Each unit takes a step along its path, but for one in fifty, which picks another goal. One that
  // has arrived, or has no path, begins a new trip. The answer is the path that a unit is left
  // holding, whether or not this tick reported it. After an error, make a new crowd.
  absl::StatusOr<Reply> Tick(Random& random);

 private:
  struct Unit {
    Query trip;
    v1::Path path;
  };

  SessionGroup group_;
  std::vector<Unit> units_;  // By session id.
  const Trips& trips_;
};

}  // namespace keiro::load

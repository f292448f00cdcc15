#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "client/load/editor.h"
#include "client/load/traffic.h"
#include "client/load/trips.h"

namespace keiro::load {

// The units of one group of sessions, moved as a game would move them. Not thread-safe.
class Crowd {
 public:
  // `size` is at least 1. `trips` and `editor` must outlive this.
  Crowd(Client client, std::string map, GroupOptions options, size_t size, const Trips& trips,
        const Editor& editor);

  // Opens a new group, with a new trip for every unit.
  absl::Status Open(Random& random);

  // Moves the next so many units. Each takes a step along its path, but for one in fifty and those
  // that have arrived, which pick another goal. One with no path begins a new trip. After an error
  // it opens a new group first.
  //
  // The answer to check is the path that some unit is left holding, whether or not this tick
  // reported it.
  absl::StatusOr<Reply> Tick(size_t moves, Random& random);

 private:
  struct Unit {
    Query trip;
    Itinerary itinerary;
    bool walked = false;  // Since it was given that.
  };

  const Unit& PickToCheck(Random& random) const;
  void Move(size_t id, TickBuilder& tick, Random& random);
  absl::StatusOr<v1::TickResponse> Send(SessionGroup& group, TickBuilder& tick);

  Client client_;
  std::string map_;
  GroupOptions options_;
  const Trips& trips_;
  const Editor& editor_;
  std::optional<SessionGroup> group_;
  std::vector<Unit> units_;  // By session id.
  size_t next_ = 0;
};

}  // namespace keiro::load

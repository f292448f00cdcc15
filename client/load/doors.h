#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>

#include "client/check/plain_grid.h"
#include "client/load/trips.h"
#include "keiro/client.h"

namespace keiro::load {

// The edits of a load test. They shut 32 doors one by one, open them one by one, and begin again
// with others. A door is an obstacle of 1 to 4 cells a side. Thread-safe.
//
// Each edit follows from the version that it applies to, and names it in `if_version`. So the map
// at any version can be worked out afterwards, with no history kept.
class Doors {
 public:
  // `map` is as it stands before any edit, and `grid` its cells. `grid` and `trips` must outlive
  // this.
  Doors(const v1::Map& map, const check::PlainGrid& grid, const Trips& trips, uint64_t seed);

  // Makes the next edit, after waiting at most `patience` for those of other threads.
  absl::Status Edit(const Client& client, absl::Duration patience);

  // The latest version that the server has acknowledged. It may be at the next one.
  uint64_t version() const { return version_; }

  // The change that makes the version after this one.
  v1::Change ChangeAfter(uint64_t version) const;

  check::PlainGrid GridAt(uint64_t version) const;

 private:
  // Doors are numbered in the order that they shut.
  struct Shut {
    uint64_t begin;
    uint64_t end;
  };

  Shut ShutAt(uint64_t version) const;
  Rectangle AreaOf(uint64_t door) const;

  const std::string map_;
  const uint64_t first_version_;
  const check::PlainGrid& grid_;
  const Trips& trips_;
  const uint64_t seed_;
  std::timed_mutex editing_;
  std::atomic<uint64_t> version_;
};

}  // namespace keiro::load

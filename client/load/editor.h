#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>

#include "client/load/level.h"
#include "client/load/referee.h"
#include "client/load/traffic.h"
#include "keiro/client.h"

namespace keiro::load {

// The edits of a load test's map. They make patches until so many stand, and then by turns undo the
// oldest and make another. Thread-safe.
//
// Each edit follows from the version that it applies to, and names it in `if_version`. So the map
// at any version can be worked out afterwards, with no history kept.
class Editor {
 public:
  // The patch with each number, the same every time. No two that stand together dig one cell.
  using Plan = std::function<Patch(uint64_t number)>;

  // `map` has the cells of `level`, which must outlive this, and no obstacles.
  Editor(const v1::Map& map, const Level& level, uint64_t most_standing, Plan plan);

  // Makes the next edit, after waiting at most a call's timeout for those of other threads.
  absl::StatusOr<Reply> Edit(const Client& client);

  // The latest version that the server has acknowledged. It may be at the next one.
  uint64_t version() const { return version_; }

  // Where the last acknowledged edit was, or else where the first will be.
  Rectangle LastEdited() const;

  // Holds an answer to the version that it names. `acknowledged` is what version() was when its
  // request was sent, and `size` is its unit's.
  Reply Review(uint64_t acknowledged, uint64_t version, Answer answer, int size = 1) const;

 private:
  struct Standing {
    uint64_t begin;
    uint64_t end;
  };

  // What one edit does.
  struct Step {
    uint64_t patch;
    bool undoes;
  };

  Standing StandingAt(uint64_t version) const;
  Step StepAfter(uint64_t version) const;
  v1::Change ChangeAfter(uint64_t version) const;

  const std::string map_;
  const uint64_t first_version_;
  const Level& level_;
  const uint64_t most_standing_;
  const Plan plan_;
  std::atomic<uint64_t> version_;

  std::timed_mutex editing_;  // Guards what follows.
  // Of the next edit, so that it applies once even if an earlier try only seemed to fail.
  std::string request_id_ = NewRequestId();
  uint32_t obstacles_ = 0;
};

}  // namespace keiro::load

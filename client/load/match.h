#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "client/load/level.h"
#include "client/load/random.h"
#include "client/load/referee.h"
#include "client/load/traffic.h"

namespace keiro::load {

// What the matches of a tower defence share.
struct Arena {
  std::string map;
  Level level;
  Cell spawn;
  Cell base;
};

// One match of a tower defence, on a fork of the arena's map. Creeps follow a flow field from the
// spawn to the base, and the player builds in their way. Not thread-safe.
class Match {
 public:
  // `arena` must outlive it.
  Match(const Arena& arena, int number, uint64_t seed);

  // Begins, on a new fork, unless it is under way. The moves need that.
  absl::Status Begin(const Client& client);
  // After an error, when nobody knows what its fork holds.
  void Abandon() { field_ = nullptr; }
  // Deletes its fork, which its lease would do in the end.
  absl::Status End(const Client& client) const;

  // Steps the creeps and moves the cursor. Returns the try that gives their route with a tower
  // there.
  v1::TryEditRequest NextFrame();
  // These judge the answer to the last such try.
  std::string PlainFaultOf(const v1::TryEditResponse& preview) const;
  Check CheckOf(const v1::Path& route) const;

  // Builds a tower unless it would cut off the spawn or a creep, and fetches the new flow field.
  // The oldest is sold in the same edit once there are many.
  absl::StatusOr<Reply> Build(const Client& client);

 private:
  absl::Status FetchField(const Client& client);
  Rectangle PickSite();
  std::string Name() const;

  const Arena& arena_;
  const int number_;
  Random random_;
  int forks_ = 0;
  std::shared_ptr<const FlowField> field_;  // Null unless the match is under way.
  std::vector<Patch> towers_;               // Oldest first.
  uint64_t built_ = 0;
  std::vector<Cell> creeps_;
  Rectangle cursor_;
};

}  // namespace keiro::load

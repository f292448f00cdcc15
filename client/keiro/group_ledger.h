// What a game has told a group, kept so that it can be told to another. Internal to the library.
#pragma once

#include <cstdint>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "keiro/cell.h"
#include "keiro/v1/session_service.pb.h"

namespace keiro {

// The latest ends and terms of each open session, and the targets. Not thread-safe.
class GroupLedger {
 public:
  // Does to the ledger what a tick that succeeded did to the group. It ignores the moves of a
  // session that it did not see opened.
  void Record(const v1::TickRequest& tick);

  // Gives `send` the ticks that bring an empty group to this state, until one fails.
  absl::Status Replay(absl::FunctionRef<absl::Status(v1::TickRequest&)> send) const;

 private:
  struct Target {
    Cell cell;
    bool removed = false;  // Its followers hold on to it, for their last goal.
  };

  struct Trip {
    v1::OpenSession open;            // With its latest goal, but with the start that it began at.
    std::shared_ptr<Target> target;  // If `open` names one.
  };

  // Starts are apart from the rest, so that the many moves of a tick touch little memory.
  absl::flat_hash_map<uint64_t, Cell> starts_;
  absl::flat_hash_map<uint64_t, Trip> trips_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<Target>> targets_;
};

}  // namespace keiro
